// Checks as FileCheck reads them: how they are spelled, and when they hold.
#include "base/rule.h"
#include "report/checks.h"

char *with_single_blanks(const char *text) {
  static Rule blanks = {.source = "[ \\t]+"};
  return rule_replace(&blanks, text, " ");
}

// FileCheck's pattern for a mark; NULL for any other character.
static const char *pattern_of(char mark) {
  static const char MARKS[] = ANY_TEXT BYTE_MARK LINE_START LINE_END;
  static const char *const PATTERNS[] = {"{{.*}}", "{{[^ -~]}}", "{{^}}", "{{$}}", NULL};
  return PATTERNS[strchrnul(MARKS, mark) - MARKS];
}

// FileCheck reads "{{" and "[[" as the start of a pattern, so a brace or a bracket that would form
// such a pair is escaped.
static void print_text(GString *out, const char *text, GHashTable *defined) {
  for (; *text; text++)
    if (*text == *VARIABLE_MARK) {
      size_t length = strcspn(++text, VARIABLE_MARK);
      bool defines = g_hash_table_add(defined, g_strndup(text, length));
      g_string_append_printf(out, "[[%.*s%s]]", (int)length, text, defines ? ":%[0-9]+" : "");
      text += length;
    } else if (pattern_of(*text)) {
      g_string_append(out, pattern_of(*text));
    } else if ((*text == '{' && (text[1] == '{' || text[1] == '[' || pattern_of(text[1]))) ||
               (*text == '[' && (text[1] == '[' || text[1] == *VARIABLE_MARK))) {
      g_string_append_printf(out, "{{\\%c}}", *text);
    } else {
      g_string_append_c(out, *text);
    }
}

char *check_line(const Check *check, const char *prefix, GHashTable *defined) {
  static const char *const STARTS[] = {[CHECK_ANYWHERE] = ": ",
                                       [CHECK_LABEL] = "-LABEL: ",
                                       [CHECK_NEXT] = "-NEXT: ",
                                       [CHECK_EMPTY] = "-EMPTY:",
                                       [CHECK_BLANK] = "-NEXT: {{  $}}"};
  GString *line = g_string_append(g_string_new(prefix), STARTS[check->kind]);
  print_text(line, check->text, defined);
  return g_string_free(line, false);
}

// With the values that variables have so far; the others become named groups.
static GRegex *compile_check(const Check *check, GHashTable *values) {
  g_auto(GStrv) pieces = g_strsplit(check->text, VARIABLE_MARK, 0);
  g_autoptr(GString) pattern = g_string_new(NULL);
  for (size_t i = 0; pieces[i]; i++) {
    const char *literal = i % 2 ? g_hash_table_lookup(values, pieces[i]) : pieces[i];
    g_autofree char *escaped = literal ? g_regex_escape_string(literal, -1) : NULL;
    if (escaped)
      g_string_append(pattern, escaped);
    else
      g_string_append_printf(pattern, "(?<%s>%%[0-9]+)", pieces[i]);
  }
  g_string_replace(pattern, ANY_TEXT, ".*", 0);
  g_string_replace(pattern, LINE_START, "^", 0);
  g_string_replace(pattern, LINE_END, "$", 0);
  if (check->kind == CHECK_EMPTY || check->kind == CHECK_BLANK)
    g_string_assign(pattern, check->kind == CHECK_EMPTY ? "\n\\K$" : " $");
  return g_regex_new(pattern->str, G_REGEX_DUPNAMES | G_REGEX_MULTILINE, 0, NULL);
}

bool checks_hold(const GArray *checks, const char *output) {
  g_autofree char *marked = printable(output, strlen(output));
  g_autofree char *text = with_single_blanks(marked);
  g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  int position = 0;
  for (size_t i = 0; i < checks->len; i++) {
    const Check *check = &g_array_index(checks, Check, i);
    g_autoptr(GRegex) regex = compile_check(check, values);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    const char *line_end = strchrnul(text + position, '\n');
    if (!regex || !g_regex_match_full(regex, text, -1, position, 0, &match, NULL) ||
        !g_match_info_fetch_pos(match, 0, &start, &position))
      return false;
    if (check->kind != CHECK_ANYWHERE && check->kind != CHECK_LABEL &&
        (text + start <= line_end || text + start > strchrnul(line_end + 1, '\n')))
      return false;
    g_auto(GStrv) pieces = g_strsplit(check->text, VARIABLE_MARK, 0);
    for (size_t j = 1; j < g_strv_length(pieces); j += 2)
      if (!g_hash_table_contains(values, pieces[j]))
        g_hash_table_insert(values, g_strdup(pieces[j]),
                            g_match_info_fetch_named(match, pieces[j]));
  }
  return true;
}
