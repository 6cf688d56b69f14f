#include "report/bug.h"

enum { HEAD_LINES = 30, TAIL_LINES = 70 };

// Only what Markdown or GitHub would act on, so that a title can still be pasted as plain text.
static void add_escaped(GString *page, const char *text) {
  g_autoptr(GRegex) markup = g_regex_new(
      "[\\\\`*<>$~#@]|&(?=\\w)|\\](?=[(\\[])|(?<![[:alnum:]])_|_(?![[:alnum:]])", 0, 0, NULL);
  g_autofree char *escaped = g_regex_replace(markup, text, -1, 0, "\\\\\\0", 0, NULL);
  g_string_append(page, escaped);
}

// The fence is longer than any run of backticks inside it.
static void add_code(GString *page, const char *language, const char *code) {
  size_t longest = 2;
  for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
    longest = MAX(longest, strspn(at, "`"));
  g_autofree char *fence = g_strnfill(longest + 1, '`');
  g_string_append_printf(page, "\n%s%s\n%s%s%s\n", fence, language, code,
                         g_str_has_suffix(code, "\n") ? "" : "\n", fence);
}

static void add_output(GString *page, const char *output) {
  g_auto(GStrv) lines = g_strsplit(output, "\n", 0);
  size_t count = g_strv_length(lines);
  g_autoptr(GString) shown = g_string_new(NULL);
  for (size_t i = 0; i < count; i++)
    if (i < HEAD_LINES || i + TAIL_LINES >= count)
      g_string_append_printf(shown, "%s\n", lines[i]);
    else if (i == HEAD_LINES)
      g_string_append_printf(shown, "[%zu lines left out]\n", count - HEAD_LINES - TAIL_LINES);
  add_code(page, "text", g_strchomp(shown->str));
}

static void add_result(GString *page, const Bug *bug) {
  Outcome outcome = bug->signature->outcome;
  g_string_append(page, "\n## What happens\n\n");
  if (outcome == OUTCOME_HANG)
    g_string_append_printf(page, "The command is still running after %g seconds.\n", bug->timeout);
  else
    g_string_append_printf(page, "The command ends with %s.\n", bug->ending);
  if (*bug->err)
    add_output(page, bug->err);
  if (*bug->out && (outcome == OUTCOME_SUCCESS || !*bug->err))
    add_output(page, bug->out);
  if (bug->patterns[0]) {
    g_autofree char *patterns = g_strjoinv("\n", bug->patterns);
    g_string_append(page, "\nIts output matches:\n");
    add_code(page, "text", patterns);
  }
}

static void add_size(GString *page, const char *label, const Size *size) {
  g_string_append_printf(page, "| %s | %zu | %zu | %zu | %zu |\n", label, size->functions,
                         size->blocks, size->instructions, size->bytes);
}

char *report_markdown(const Bug *bug, const char *path) {
  GString *page = g_string_new("# ");
  g_autofree char *title = bug_title(bug);
  add_escaped(page, title);

  g_autofree char *name = g_strdelimit(g_utf8_make_valid(path, -1), "\r\n", ' ');
  g_autofree char *command = report_mir_command((const char *const *)bug->command, path);
  g_string_append(page, "\n\n## To reproduce\n\nSave this as ");
  add_escaped(page, name);
  g_string_append(page, ":\n");
  add_code(page, "yaml", bug->mir);
  g_string_append(page, "\nThen run:\n");
  add_code(page, "sh", command);
  add_result(page, bug);

  if (*bug->version) {
    g_string_append(page, "\n## Version\n");
    add_code(page, "text", bug->version);
  }
  g_string_append(page, "\n## Reduced with mir-reduce\n\n"
                        "| | functions | blocks | instructions | bytes |\n"
                        "|---|--:|--:|--:|--:|\n");
  add_size(page, "before", &bug->before);
  add_size(page, "after", &bug->after);
  return g_string_free(page, false);
}
