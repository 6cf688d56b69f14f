#include "triage/page.h"

#include "base/files.h"
#include "triage/chart.h"
#include "triage/html.h"

#define EMBED(name, path)                                                                          \
  __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");          \
  extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(page_style, "src/triage/page.css");
EMBED(page_script, "src/triage/page.js");

// A reduction that ran out of time can leave more than anyone reads in a browser.
enum { SHOWN_BYTES = 64 << 10 };

static const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}

static char *line_for(const char *const *words, const char *path) {
  g_autoptr(Command) command = command_parse(words);
  return command_line(command, path);
}

static void add_head(GString *page, const Summary *summary) {
  const TriageConfig *config = &summary->triage->config;
  g_autofree char *folder = g_utf8_make_valid(config->folder, -1);
  html_add(page,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
           "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
           "<title>Triage of %s</title>\n",
           folder);
  g_string_append_printf(page, "<style>\n%s</style>\n", page_style);
  html_add(page,
           "<h1>%u bucket%s from %zu input%s</h1>\n<p class=\"quiet\">The folder <code>%s</code>",
           summary->buckets->len, plural(summary->buckets->len), summary->triage->input_count,
           plural(summary->triage->input_count), folder);
  g_autofree char *line = config->command
                              ? line_for(config->command, "FILE")
                              : g_strdup_printf("%s FLAGS-OF-RUN-LINE FILE", config->llc);
  g_autofree char *command = g_utf8_make_valid(line, -1);
  html_add(page, " under <code>%s</code></p>\n<ul class=\"counts\">\n", command);
  for (ResultStatus status = RESULT_PENDING; status <= RESULT_UNREADABLE; status++)
    if (status != RESULT_PENDING || summary->counts[status])
      html_add(page, "<li><b>%zu</b> %s</li>\n", summary->counts[status],
               result_status_name(status));
  html_add(page, "</ul>\n");
}

static void add_command(GString *page, const Triage *triage, GStrv command, const char *name) {
  g_autofree char *path = triage_path(triage, "%s", name);
  g_autofree char *line = line_for(as_words(command), path);
  g_autofree char *text = g_utf8_make_valid(line, -1);
  html_add(page,
           "<div class=\"command\"><code>%s</code><button class=\"copy\">Copy</button></div>\n",
           text);
}

// Where llc named no pass, the -run-pass of `command`, which may be NULL, is the next best thing.
static void add_failure_cells(GString *page, const Failure *failure, GStrv command) {
  g_autoptr(Command) parts = command ? command_parse(as_words(command)) : NULL;
  const char *pass = failure->pass;
  if (!pass && parts)
    pass = command_value(parts, "run-pass");
  g_autofree char *text = g_utf8_make_valid(pass ? pass : "\u2013", -1);
  html_add(page, "<td class=\"pass\">%s</td><td class=\"message\">%s</td>", text, failure->message);
}

static void add_count_cell(GString *page, size_t before, size_t after) {
  html_add(page,
           "<td class=\"number\" data-value=\"%zu\"><span class=\"quiet\">%zu \u2192</span> "
           "%zu</td>",
           after, before, after);
}

static void add_size_cells(GString *page, const Attempt *attempt) {
  add_count_cell(page, attempt->before.instructions, attempt->after.instructions);
  add_count_cell(page, attempt->before.bytes, attempt->after.bytes);
}

static void add_overview(GString *page, const Summary *summary, const BucketEntry *entry) {
  const Bucket *bucket = entry->bucket;
  html_add(page,
           "<tr class=\"overview\"><td class=\"id\"><button class=\"toggle\" "
           "aria-expanded=\"true\">%s</button></td><td class=\"number\" data-value=\"%u\">%u</td>",
           bucket->failure->id.text, bucket->inputs->len, bucket->inputs->len);
  const char *status = bucket->known ? "known" : "new";
  if (summary->gone)
    html_add(page, "<td><span class=\"badge %s\">%s</span></td>", status, status);
  add_failure_cells(page, bucket->failure, entry->command);
  if (input_is_reduced(entry->best))
    add_size_cells(page, entry->best->attempt);
  else
    html_add(page,
             "<td class=\"number quiet\" data-value=\"Infinity\">not reduced</td>"
             "<td class=\"number\" data-value=\"%zu\">%zu</td>",
             entry->best->size, entry->best->size);
  html_add(page, "</tr>\n");
}

static void add_reproducer(GString *page, const Triage *triage, const BucketEntry *entry) {
  g_autofree char *path = triage_path(triage, "%s", entry->path);
  g_autoptr(GBytes) content = file_read(path, MAX_INPUT_BYTES, NULL);
  const size_t size = content ? g_bytes_get_size(content) : 0;
  g_autofree char *text = g_utf8_make_valid(size ? g_bytes_get_data(content, NULL) : "",
                                            (gssize)MIN(size, SHOWN_BYTES));
  html_add(page, "<pre class=\"mir\">%s%s</pre>\n", text, size > SHOWN_BYTES ? "\n\u2026" : "");
}

static void add_reductions(GString *page, const Bucket *bucket) {
  html_add(page, "<ul class=\"reductions\">\n");
  for (size_t i = 0; i < bucket->chosen->len; i++) {
    const Input *input = bucket->chosen->pdata[i];
    const Attempt *attempt = input->attempt;
    g_autofree char *name = stored_name(input->name);
    if (input_is_reduced(input))
      html_add(page,
               "<li class=\"series%zu\"><code>%s</code><br><span class=\"quiet\">%zu \u2192 %zu "
               "instructions, %zu \u2192 %zu blocks, %zu runs in %.2f s%s</span></li>\n",
               i % CHART_COLOURS, name, attempt->before.instructions, attempt->after.instructions,
               attempt->before.blocks, attempt->after.blocks, attempt->runs, attempt->seconds,
               attempt->reached_limit > 0 ? ", ended by the time limit" : "");
    else
      html_add(page, "<li><code>%s</code><pre class=\"problem\">%s</pre></li>\n", name,
               attempt ? attempt->problem : "not reduced yet");
  }
  html_add(page, "</ul>\n");
}

static void add_input(GString *page, const Input *input) {
  g_autofree char *name = stored_name(input->name);
  const char *reason = input->result.reason;
  html_add(page, "%s%s%s\n", name, reason ? "  \u2014  " : "", reason ? reason : "");
}

static void add_detail(GString *page, const Summary *summary, const BucketEntry *entry) {
  const Bucket *bucket = entry->bucket;
  html_add(page, "<tr class=\"detail\"><td colspan=\"%d\">\n", summary->gone ? 7 : 6);
  add_command(page, summary->triage, entry->command, entry->path);
  for (size_t i = 0; i < bucket->merged->len; i++) {
    const Failure *failure = bucket->merged->pdata[i];
    html_add(page, "<p>Also fails as <code>%s</code>: %s</p>\n", failure->id.text,
             failure->signature);
  }
  html_add(page, "<div class=\"columns\"><div>\n");
  if (entry->report) {
    add_reproducer(page, summary->triage, entry);
    html_add(page,
             "<p><a href=\"%s\">Reproducer</a> \u00b7 <a href=\"%s\">Lit test</a> \u00b7 "
             "<a href=\"%s\">Report</a>",
             entry->path, entry->lit_test, entry->report);
    if (entry->ir)
      html_add(page, " \u00b7 <a href=\"%s\">IR</a> \u00b7 <a href=\"%s\">IR lit test</a>",
               entry->ir, entry->ir_lit_test);
    html_add(page, "</p></div><div>\n");
    chart_add(page, bucket);
  } else {
    html_add(page, "<p><a href=\"%s\">Smallest input</a></p>\n", entry->path);
  }
  add_reductions(page, bucket);
  html_add(page, "</div></div>\n<details><summary>%u input%s</summary><pre>", bucket->inputs->len,
           plural(bucket->inputs->len));
  for (size_t i = 0; i < bucket->inputs->len; i++)
    add_input(page, bucket->inputs->pdata[i]);
  html_add(page, "</pre></details>\n</td></tr>\n");
}

static void add_buckets(GString *page, const Summary *summary) {
  html_add(page, "<div class=\"tools\"><input id=\"filter\" type=\"search\" aria-label=\"Filter\" "
                 "placeholder=\"Filter by pass, message, opcode or file name\">"
                 "<span id=\"shown\" class=\"quiet\" role=\"status\"></span></div>\n"
                 "<table id=\"buckets\"><thead><tr><th><button>Bucket</button></th>"
                 "<th class=\"number\" aria-sort=\"descending\"><button>Inputs</button></th>");
  if (summary->gone)
    html_add(page, "<th><button>Status</button></th>");
  html_add(page, "<th><button>Pass</button></th><th><button>Message</button></th>"
                 "<th class=\"number\"><button>Instructions</button></th>"
                 "<th class=\"number\"><button>Bytes</button></th></tr></thead>\n");
  for (size_t i = 0; i < summary->entries->len; i++) {
    const BucketEntry *entry = &g_array_index(summary->entries, BucketEntry, i);
    html_add(page, "<tbody id=\"%s\">\n", entry->bucket->failure->id.text);
    add_overview(page, summary, entry);
    add_detail(page, summary, entry);
    html_add(page, "</tbody>\n");
  }
  html_add(page, "</table>\n");
}

static void add_finds(GString *page, const Summary *summary) {
  html_add(page, "<h2>Free finds</h2>\n<p class=\"quiet\">Failures that no input shows, met on the "
                 "way to a reproducer. They are not reduced.</p>\n<table id=\"finds\">\n");
  for (size_t i = 0; i < summary->finds->len; i++) {
    const FreeFind *kept = &g_array_index(summary->finds, FreeFind, i);
    html_add(page, "<tbody><tr><td class=\"id\"><a href=\"%s\">%s</a></td>", kept->path,
             kept->find->failure->id.text);
    add_failure_cells(page, kept->find->failure, kept->find->command);
    html_add(page, "</tr><tr><td></td><td colspan=\"2\">");
    add_command(page, summary->triage, kept->find->command, kept->path);
    html_add(page, "</td></tr></tbody>\n");
  }
  html_add(page, "</table>\n");
}

static void add_gone(GString *page, const GPtrArray *gone) {
  html_add(page, "<h2>Gone</h2>\n<p class=\"quiet\">Buckets of the earlier summary that no input "
                 "shows now.</p>\n<table id=\"gone\">\n");
  for (size_t i = 0; i < gone->len; i++) {
    const Failure *failure = gone->pdata[i];
    html_add(page, "<tbody><tr><td class=\"id\">%s</td>", failure->id.text);
    add_failure_cells(page, failure, NULL);
    html_add(page, "</tr></tbody>\n");
  }
  html_add(page, "</table>\n");
}

static void add_apart(GString *page, const Summary *summary) {
  const Triage *triage = summary->triage;
  html_add(page, "<h2>In no bucket</h2>\n");
  for (ResultStatus status = RESULT_PENDING; status <= RESULT_UNREADABLE; status++) {
    if (status == RESULT_FAILING || !summary->counts[status])
      continue;
    html_add(page, "<details><summary>%zu %s</summary><pre>", summary->counts[status],
             result_status_name(status));
    for (size_t i = 0; i < triage->input_count; i++)
      if (triage->inputs[i].result.status == status)
        add_input(page, &triage->inputs[i]);
    html_add(page, "</pre></details>\n");
  }
}

GBytes *page_render(const Summary *summary) {
  GString *page = g_string_new(NULL);
  add_head(page, summary);
  if (summary->buckets->len)
    add_buckets(page, summary);
  if (summary->finds->len)
    add_finds(page, summary);
  if (summary->gone && summary->gone->len)
    add_gone(page, summary->gone);
  if (summary->counts[RESULT_FAILING] < summary->triage->input_count)
    add_apart(page, summary);
  g_string_append_printf(page, "<script>\n%s</script>\n</html>\n", page_script);
  return g_string_free_to_bytes(page);
}
