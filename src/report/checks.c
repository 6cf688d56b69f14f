#include "report/checks.h"

// FileCheck gives "{{" and "[[" a meaning, and our own "{{" may follow a brace.
static void add_literal(GString *lines, const char *text) {
  for (; *text; text++)
    if (*text == '{' || (*text == '[' && text[1] == '['))
      g_string_append_printf(lines, "{{\\%c}}", *text);
    else
      g_string_append_c(lines, *text);
}

static void add_check(GString *lines, const char *directive, const char *const *parts) {
  g_autoptr(GString) pattern = g_string_new(NULL);
  for (size_t i = 0; parts[i]; i++) {
    g_string_append(pattern, i ? "{{.*}}" : "");
    add_literal(pattern, parts[i]);
  }
  if (*g_strstrip(pattern->str))
    g_string_append_printf(lines, "# %s: %s\n", directive, pattern->str);
}

static void add_failure(GString *lines, const char *prefix, const Bug *bug) {
  const Signature *signature = bug->signature;
  const char *pass = signature->pass ? signature->pass : "";
  g_autofree char *after = g_strconcat("After ", pass, NULL);
  g_autofree char *running = g_strconcat("Running pass '", pass, "'", NULL);
  if (*pass && signature->kind == FAILURE_VERIFIER && strstr(bug->err, after))
    add_check(lines, prefix, (const char *const[]){after, NULL});
  add_check(lines, prefix, (const char *const *)signature->stable_parts);
  if (*pass && signature->kind == FAILURE_SILENT && strstr(bug->err, running))
    add_check(lines, prefix, (const char *const[]){running, NULL});
}

// The first and last lines of what `pattern` matches. CHECK-DAG would not let two matches share a
// line, nor CHECK come in any order, so a line of output is checked once, in any order.
static void add_match(GString *lines, const char *directive, const char *pattern,
                      const char *output, GHashTable *checked) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int begin = 0;
  int end = 0;
  if (!regex || !g_regex_match(regex, output, 0, &match) ||
      !g_match_info_fetch_pos(match, 0, &begin, &end))
    return;
  while (begin < end && g_ascii_isspace(output[begin]))
    begin++;
  while (begin < end && g_ascii_isspace(output[end - 1]))
    end--;
  const char *last_break = memrchr(output + begin, '\n', (size_t)(end - begin));
  const char *starts[] = {output + begin, last_break ? last_break + 1 : output + begin};
  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
    const char *line_end = strchrnul(starts[i], '\n');
    g_autofree char *text = g_strndup(starts[i], (size_t)(MIN(line_end, output + end) - starts[i]));
    if (g_hash_table_add(checked, (void *)line_end))
      add_check(lines, directive, (const char *const[]){text, NULL});
  }
}

char *checks_for_bug(const Bug *bug, const char *prefix) {
  GString *lines = g_string_new(NULL);
  if (bug->signature->outcome != OUTCOME_SUCCESS)
    add_failure(lines, prefix, bug);
  if (lines->len > 0)
    return g_string_free(lines, false);

  bool several = g_strv_length(bug->patterns) > 1;
  g_autofree char *directive = g_strconcat(prefix, several ? "-DAG" : "", NULL);
  g_autofree char *output = g_strconcat(bug->out, "\n", bug->err, NULL);
  g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);
  for (char **pattern = bug->patterns; *pattern; pattern++)
    add_match(lines, directive, *pattern, output, checked);
  return g_string_free(lines, false);
}
