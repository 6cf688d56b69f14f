#include "triage/page.h"

#include "base/files.h"
#include "triage/chart.h"
#include "triage/finds.h"
#include "triage/html.h"
#include "triage/page_history.h"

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
  html_add(page,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
           "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
           "<title>Triage of %s</title>\n",
           config->folder);
  g_string_append_printf(page, "<style>\n%s</style>\n", page_style);
  html_add(page,
           "<h1>%u bucket%s from %zu input%s</h1>\n<p class=\"quiet\">The folder <code>%s</code>",
           summary->buckets->len, plural(summary->buckets->len), summary->triage->input_count,
           plural(summary->triage->input_count), config->folder);
  g_autofree char *line = config->command
                              ? line_for(config->command, "FILE")
                              : g_strdup_printf("%s FLAGS-OF-RUN-LINE FILE", summary->triage->llc);
  html_add(page, " under <code>%s</code></p>\n<ul class=\"counts\">\n", line);
  for (ResultStatus status = RESULT_PENDING; status < RESULT_STATUS_COUNT; status++)
    if (summary_shows_count(summary, status))
      html_add(page, "<li><b>%zu</b> %s</li>\n", summary->counts[status],
               result_status_name(status));
  html_add(page, "</ul>\n<ul class=\"counts\">\n");
  for (BugState state = BUG_NEW; config->known && state <= BUG_CHANGED; state++)
    if (summary->states[state])
      html_add(page, "<li class=\"%s\"><b>%zu</b> %s bug%s</li>\n", bug_state_name(state),
               summary->states[state], bug_state_name(state), plural(summary->states[state]));
  html_add(page, "</ul>\n");
}

static void add_command(GString *page, const Triage *triage, GStrv command, const char *name) {
  g_autofree char *path = triage_path(triage, "%s", name);
  g_autofree char *line = line_for(as_words(command), path);
  html_add(page,
           "<div class=\"command\"><code>%s</code><button class=\"copy\">Copy</button></div>\n",
           line);
}

// A witness was reduced on an earlier night, so its size before says nothing.
static void add_count_cell(GString *page, const Input *input, size_t before, size_t after) {
  html_add(page, "<td class=\"number\" data-value=\"%zu\">", after);
  if (!input->witness)
    html_add(page, "<span class=\"quiet\">%zu \u2192</span> ", before);
  html_add(page, "%zu</td>", after);
}

static void add_size_cells(GString *page, const Input *input) {
  const Attempt *attempt = input->attempt;
  add_count_cell(page, input, attempt->before.instructions, attempt->after.instructions);
  add_count_cell(page, input, attempt->before.bytes, attempt->after.bytes);
}

static void add_overview(GString *page, const Summary *summary, const Bucket *bucket) {
  html_add(page,
           "<tr class=\"overview\"><td class=\"id\"><button class=\"toggle\" "
           "aria-expanded=\"true\">%s</button></td><td class=\"number\" data-value=\"%u\">%u</td>",
           bucket_failure(bucket)->id.text, bucket->inputs->len, bucket->inputs->len);
  if (summary->triage->config.known)
    page_add_state_cells(page, bucket->bug);
  page_add_failure_cells(page, bucket_failure(bucket), bucket_best(bucket)->command,
                         bucket->bug->note);
  const Input *best = bucket_best(bucket)->input;
  if (input_is_reduced(best))
    add_size_cells(page, best);
  else
    html_add(page,
             "<td class=\"number quiet\" data-value=\"Infinity\">not reduced</td>"
             "<td class=\"number\" data-value=\"%zu\">%zu</td>",
             best->size, best->size);
  html_add(page, "</tr>\n");
}

static void add_reproducer(GString *page, const Triage *triage, const char *name) {
  g_autofree char *path = triage_path(triage, "%s", name);
  g_autoptr(GBytes) content = file_read(path, MAX_INPUT_BYTES, NULL);
  const size_t size = content ? g_bytes_get_size(content) : 0;
  g_autofree char *text = g_utf8_make_valid(size ? g_bytes_get_data(content, NULL) : "",
                                            (gssize)MIN(size, SHOWN_BYTES));
  html_add(page, "<pre class=\"mir\">%s%s</pre>\n", text, size > SHOWN_BYTES ? "\n\u2026" : "");
}

static void add_files(GString *page, const Triage *triage, const Published *files) {
  char *const *paths = files->paths;
  add_command(page, triage, files->command, paths[FILE_REPRODUCER]);
  if (!input_is_reduced(files->input)) {
    html_add(page, "<p><a href=\"%s\">Smallest input</a></p>\n", paths[FILE_REPRODUCER]);
    return;
  }
  add_reproducer(page, triage, paths[FILE_REPRODUCER]);
  html_add(page,
           "<p><a href=\"%s\">Reproducer</a> \u00b7 <a href=\"%s\">Lit test</a> \u00b7 "
           "<a href=\"%s\">Report</a>",
           paths[FILE_REPRODUCER], paths[FILE_LIT_TEST], paths[FILE_REPORT]);
  if (paths[FILE_IR] && !files->input->attempt->only_ir)
    html_add(page, " \u00b7 <a href=\"%s\">IR</a> \u00b7 <a href=\"%s\">IR lit test</a>",
             paths[FILE_IR], paths[FILE_IR_LIT_TEST]);
  html_add(page, "</p>\n");
}

static void add_reductions(GString *page, const Bucket *bucket) {
  html_add(page, "<ul class=\"reductions\">\n");
  for (size_t i = 0; i < bucket->chosen->len; i++) {
    const Input *input = bucket->chosen->pdata[i];
    const Attempt *attempt = input->attempt;
    g_autofree char *name = input->witness ? input_label(input) : stored_name(input->name);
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

static void add_detail(GString *page, const Summary *summary, const Bucket *bucket) {
  const Triage *triage = summary->triage;
  html_add(page, "<tr class=\"detail\"><td colspan=\"%d\">\n", triage->config.known ? 8 : 6);
  for (size_t i = 1; i < bucket->bug->failures->len; i++) {
    const Failure *failure = bucket->bug->failures->pdata[i];
    html_add(page, "<p>Also fails as <code>%s</code>: %s</p>\n", failure->id.text,
             failure->signature);
  }
  html_add(page, "<div class=\"columns\"><div>\n");
  for (size_t i = 0; i < bucket->published->len; i++)
    add_files(page, triage, bucket->published->pdata[i]);
  html_add(page, "</div><div>\n");
  if (input_is_reduced(bucket_best(bucket)->input))
    chart_add(page, bucket);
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
  if (summary->triage->config.known)
    html_add(page, "<th><button>State</button></th><th><button>First seen</button></th>");
  html_add(page, "<th><button>Pass</button></th><th><button>Message</button></th>"
                 "<th class=\"number\"><button>Instructions</button></th>"
                 "<th class=\"number\"><button>Bytes</button></th></tr></thead>\n");
  for (size_t i = 0; i < summary->buckets->len; i++) {
    const Bucket *bucket = summary->buckets->pdata[i];
    html_add(page, "<tbody id=\"%s\">\n", bucket_failure(bucket)->id.text);
    add_overview(page, summary, bucket);
    add_detail(page, summary, bucket);
    html_add(page, "</tbody>\n");
  }
  html_add(page, "</table>\n");
}

static void add_finds(GString *page, const Summary *summary) {
  html_add(page, "<h2>Free finds</h2>\n<p class=\"quiet\">Failures that no input shows, met on the "
                 "way to a reproducer. They are not reduced; a triage of the folder "
                 "<code>finds</code> with no command does that.</p>\n<table id=\"finds\">\n");
  for (size_t i = 0; i < summary->finds->len; i++) {
    const Witness *find = summary->finds->pdata[i];
    g_autofree char *name = find_name(find);
    html_add(page, "<tbody><tr><td class=\"id\"><a href=\"%s\">%s</a></td>", name,
             find->failure->id.text);
    page_add_failure_cells(page, find->failure, find->command, NULL);
    html_add(page, "</tr><tr><td></td><td colspan=\"2\">");
    add_command(page, summary->triage, find->command, name);
    html_add(page, "</td></tr></tbody>\n");
  }
  html_add(page, "</table>\n");
}

static void add_apart(GString *page, const Summary *summary) {
  const Triage *triage = summary->triage;
  html_add(page, "<h2>In no bucket</h2>\n");
  for (size_t i = 0; i < summary->reasons->len; i++) {
    const Reason *reason = &g_array_index(summary->reasons, Reason, i);
    html_add(page, "<p>%zu %s: <code>%s</code></p>\n", reason->count,
             result_status_name(reason->status), reason->text);
  }
  for (ResultStatus status = RESULT_PENDING; status < RESULT_STATUS_COUNT; status++) {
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
  page_add_history(page, summary);
  if (summary->finds->len)
    add_finds(page, summary);
  if (summary->counts[RESULT_FAILING] < summary->triage->input_count)
    add_apart(page, summary);
  g_string_append_printf(page, "<script>\n%s</script>\n</html>\n", page_script);
  return g_string_free_to_bytes(page);
}
