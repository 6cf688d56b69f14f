#include "triage/page_history.h"

#include "base/rule.h"
#include "triage/html.h"

void page_add_state_cells(GString *page, const Bug *bug) {
  const char *state = bug_state_name(bug->state);
  html_add(page,
           "<td class=\"state\"><span class=\"badge %s\">%s</span></td><td class=\"date\">%s</td>",
           state, state, bug->first_seen ? bug->first_seen : "\u2013");
}

static void add_note(GString *page, const char *note) {
  static Rule url = {.source = "^https?://\\S+\\z"};
  if (rule_matches(&url, note))
    html_add(page, "<p class=\"note\"><a href=\"%s\">%s</a></p>", note, note);
  else
    html_add(page, "<p class=\"note\">%s</p>", note);
}

void page_add_failure_cells(GString *page, const Failure *failure, GStrv command,
                            const char *note) {
  g_autoptr(Command) parts = command ? command_parse(as_words(command)) : NULL;
  const char *pass = failure->pass;
  // Where llc named no pass, the one that it was told to run is the next best thing.
  if (!pass && parts)
    pass = command_value(parts, parts->kind == COMMAND_OPT ? "passes" : "run-pass");
  html_add(page, "<td class=\"pass\">%s</td><td class=\"message\">", pass ? pass : "\u2013");
  if (failure->target)
    html_add(page, "<span class=\"quiet\">%s</span> ", failure->target);
  html_add(page, "%s", failure->message);
  if (note && *note)
    add_note(page, note);
  html_add(page, "</td>");
}

static void add_bug(GString *page, const Bug *bug) {
  html_add(page, "<tbody><tr><td class=\"id\">%s</td>", bug_failure(bug)->id.text);
  page_add_state_cells(page, bug);
  page_add_failure_cells(page, bug_failure(bug), NULL, bug->note);
  if (bug->closed_on)
    html_add(page, "<td class=\"date quiet\">closed on %s</td>", bug->closed_on);
  html_add(page, "</tr>");
  if (bug->reason)
    html_add(page, "<tr><td colspan=\"3\"></td><td colspan=\"2\">%s</td></tr>", bug->reason);
  if (bug->became)
    html_add(page,
             "<tr><td colspan=\"3\"></td><td colspan=\"3\">It became <a href=\"#%s\">%s</a>: "
             "<code>%s</code></td></tr>",
             bug->became->id.text, bug->became->id.text, bug->became->signature);
  html_add(page, "</tbody>\n");
}

static void add_bugs(GString *page, const GPtrArray *bugs, const char *title, const char *meaning) {
  if (bugs->len == 0)
    return;
  html_add(page, "<h2>%s</h2>\n<p class=\"quiet\">%s</p>\n<table>\n", title, meaning);
  html_add(page, "<thead><tr><th>Bucket</th><th>State</th><th>First seen</th><th>Pass</th>"
                 "<th>Message</th></tr></thead>\n");
  for (size_t i = 0; i < bugs->len; i++)
    add_bug(page, bugs->pdata[i]);
  html_add(page, "</table>\n");
}

static void add_changes(GString *page, const GArray *changes) {
  html_add(page, "<h2>Changed outcomes</h2>\n<details><summary>%u input%s</summary><pre>",
           changes->len, changes->len == 1 ? "" : "s");
  for (size_t i = 0; i < changes->len; i++) {
    const Change *change = &g_array_index(changes, Change, i);
    g_autofree char *name = stored_name(change->input->name);
    html_add(page, "%s  \u2014  %s \u2192 %s\n", name, change->before, change->after);
  }
  html_add(page, "</pre></details>\n");
}

void page_add_history(GString *page, const Summary *summary) {
  g_autoptr(GPtrArray) before = g_ptr_array_copy(summary->closed, NULL, NULL);
  for (size_t i = 0; i < summary->gone->len; i++)
    g_ptr_array_remove(before, summary->gone->pdata[i]);
  add_bugs(page, summary->unchecked, "Unchecked",
           "No input shows these bugs, and no reproducer could say whether they are fixed.");
  add_bugs(page, summary->gone, "Closed now",
           "Their reproducers now compile, or fail for another reason.");
  add_bugs(page, before, "Closed before",
           "Their reproducers are still run, in case they come back.");
  if (summary->changes->len > 0)
    add_changes(page, summary->changes);
}
