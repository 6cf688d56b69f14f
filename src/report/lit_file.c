#include "report/lit_file.h"

#include "base/rule.h"
#include "report/private.h"

// lit finds the llc under test by the name "llc". It replaces "%s" even between quotes, so the
// user's own "%" is doubled, and ours is written "_lit_@" until then.
char *lit_command(const Command *command) {
  g_autoptr(Command) plain = command_copy(command);
  if (command_tool(command))
    plain->program->pdata[plain->program->len - 1] = (void *)command_tool(command);
  g_autofree char *quoted = public_line(plain, "_lit_@s", "_lit_@S/", "_lit_@t.");
  GString *line = g_string_new(g_strdelimit(quoted, "\r\n", ' '));
  g_string_replace(line, "%", "%%", 0);
  g_string_replace(line, "_lit_@", "%", 0);
  return g_string_free(line, false);
}

// FileCheck and lit find their keywords anywhere in the file, even in inline assembly or a flag.
static char *unused_prefix(const char *code, const char *run, int *number) {
  for (;;) {
    g_autofree char *prefix = *number ? g_strdup_printf("BUG%d", *number) : g_strdup("CHECK");
    ++*number;
    if (!strstr(code, prefix) && !strstr(run, prefix))
      return g_steal_pointer(&prefix);
  }
}

// The code of a test, and the checks that are to stand among its lines.
typedef struct {
  GStrv lines;
  size_t count;
  GString **checks; // for each line and for the end: those that go before it, or NULL
} Body;

// Where checks stand in a function: before this line, and so far indented. Line 0 is no place.
typedef struct {
  size_t line;
  int indent;
} Place;

// Straight after the `define` of this function, or of the first if `function` is NULL.
static Place place_in_ir(const Body *body, const char *function) {
  static Rule definition = {.source = "^ *define [^@]*@\"?(.*?)\"?\\(.*\\{$"};
  for (size_t i = 0; i < body->count; i++) {
    g_autofree char *name = rule_capture(&definition, body->lines[i]);
    // Some targets put "_" or "." before a symbol.
    if (name && (!function || g_str_equal(name, function) ||
                 (strchr("_.", *function) && g_str_equal(name, function + 1))))
      return (Place){i + 1, (int)strspn(body->lines[i], " ")};
  }
  return (Place){0};
}

// Before the first block or, if there is only one block, before its first instruction.
static Place place_in_mir(const Body *body, const char *function) {
  static Rule heading = {.source = "^name: *['\"]?(.*?)['\"]?$"};
  static Rule block_header = {.source = "^(?:  bb\\.|    (?:liveins|successors):| *$)"};
  size_t start = 0;
  for (bool is_named = !function; start < body->count; start++) {
    g_autofree char *name = rule_capture(&heading, body->lines[start]);
    is_named = name && function ? g_str_equal(name, function) : is_named;
    if (is_named && g_str_has_prefix(body->lines[start], "body:"))
      break;
  }
  size_t blocks = 0;
  for (size_t i = start + 1; i < body->count && strchr(" ", *body->lines[i]); i++)
    blocks += g_str_has_prefix(body->lines[i], "  bb.") ? 1 : 0;
  if (blocks != 1)
    return (Place){blocks ? start + 1 : 0, 2};
  do
    start++;
  while (start < body->count && rule_matches(&block_header, body->lines[start]));
  return (Place){start, 4};
}

// update_mir_test_checks.py writes into a machine function, and update_llc_test_checks.py into the
// IR. Each keeps the checks that it finds elsewhere, and those then clash with its own.
static Place place_for(const Body *body, const char *function, bool prints_mir) {
  Place in_ir = place_in_ir(body, function);
  Place in_mir = place_in_mir(body, function);
  return in_mir.line && (prints_mir || !in_ir.line) ? in_mir : in_ir;
}

static GString *checks_before(Body *body, size_t line) {
  if (!body->checks[line])
    body->checks[line] = g_string_new(NULL);
  return body->checks[line];
}

// FileCheck goes through the file from top to bottom. So if llc prints functions in another order
// than the file has, or prints one that the file lacks, its checks follow those before them.
static void place_checks(Body *body, const LitFile *file, const GArray *checks,
                         const char *prefix) {
  static Rule stops_early = {.source = " -(?:run-pass|passes|stop-before|stop-after)\\b"};
  bool prints_mir = rule_matches(&stops_early, file->run);
  // The scripts pass over a RUN line that starts with "not".
  Place place =
      g_str_has_prefix(file->run, "not ") ? (Place){0} : place_for(body, NULL, prints_mir);
  g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (size_t i = 0; i < checks->len; i++) {
    const Check *check = &g_array_index(checks, Check, i);
    Place own = check->function ? place_for(body, check->function, prints_mir) : place;
    place = own.line > place.line ? own : place;
    g_autofree char *line = check_line(check, prefix, defined);
    g_string_append_printf(checks_before(body, place.line), "%*s%s %s\n",
                           place.line ? place.indent : 0, "",
                           place.line ? ";" : file->reproducer->file->comment, line);
  }
  if (place.line == 0)
    g_string_append_c(checks_before(body, 0), '\n');
}

// Frees the body.
static char *body_print(Body *body) {
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i <= body->count; i++) {
    g_autoptr(GString) checks = body->checks[i];
    g_string_append(text, checks ? checks->str : "");
    if (i < body->count)
      g_string_append_printf(text, "%s\n", body->lines[i]);
  }
  g_strfreev(body->lines);
  g_free((void *)body->checks);
  return g_string_free(text, false);
}

GBytes *lit_file_print(const LitFile *file) {
  static Rule lit_keyword = {.source = "(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):"};
  const char *comment = file->reproducer->file->comment;
  GBytes *text = file->reproducer->text;
  g_autofree char *code =
      g_strchomp(g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text)));
  Body body = {.lines = g_strsplit(code, "\n", 0)};
  body.count = g_strv_length(body.lines);
  body.checks = g_new0(GString *, body.count + 1);
  GString *test = g_string_new(NULL);
  if (file->requirement)
    g_string_append_printf(test, "%s REQUIRES: %s\n", comment, file->requirement);
  int number = 0;
  for (size_t i = 0; i < file->list_count; i++) {
    const GArray *list = file->check_lists[i];
    if (list->len == 0)
      continue;
    g_autofree char *prefix = unused_prefix(code, file->run, &number);
    bool is_default = g_str_equal(prefix, "CHECK");
    g_string_append_printf(test, "%s RUN: %s %s FileCheck %%s%s%s\n", comment, file->run,
                           file->pipe,
                           is_default ? "" : " --check-prefix=", is_default ? "" : prefix);
    place_checks(&body, file, list, prefix);
  }
  if (number == 0)
    g_string_append_printf(test, "%s RUN: %s\n", comment, file->run);
  g_autofree char *checked = body_print(&body);
  if (rule_matches(&lit_keyword, checked))
    g_string_append_printf(test, "%s END.\n", comment);
  g_auto(GStrv) remark = g_strsplit(file->remark ? file->remark : "", "\n", 0);
  for (size_t i = 0; remark[i]; i++)
    g_string_append_printf(test, "%s%s %s\n", i ? "" : "\n", comment, remark[i]);
  g_string_append_printf(test, "\n%s", checked);
  return g_string_free_to_bytes(test);
}
