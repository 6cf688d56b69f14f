#include "report/checks.h"

#include "base/rule.h"
#include "llc/code.h"
#include "report/private.h"

static void clear_check(void *check) {
  g_free(((Check *)check)->text);
}

static GArray *checks_new(void) {
  GArray *checks = g_array_new(false, false, sizeof(Check));
  g_array_set_clear_func(checks, clear_check);
  return checks;
}

// FileCheck takes any run of blanks for one.
static char *with_single_blanks(const char *text) {
  static Rule blanks = {.source = "[ \\t]+"};
  return rule_replace(&blanks, text, " ");
}

static void add(GArray *checks, CheckKind kind, const char *text) {
  // Line numbers change once the code is put in a test, and addresses change from run to run.
  static Rule varying = {.source = ANY_TEXT "(?::\\d+)*|\\b0x[0-9a-f]{9,}\\b(?!\\))"};
  g_autofree char *stable = rule_replace(&varying, text, ANY_TEXT);
  Check check = {kind, g_strstrip(with_single_blanks(stable))};
  if (check.text[strspn(check.text, ANY_TEXT)])
    g_array_append_val(checks, check);
  else
    clear_check(&check);
}

// Each C library words a failed assertion, and a damaged heap, in its own way.
static char *portable_message(const Signature *signature) {
  static Rule assertion = {.source = "Assertion (?|[`'](.*)' failed|failed: \\((.*)\\), function"
                                     "|failed: (.*?)(?: \\([^ ]+: |, file )|`(.*))"};
  g_autofree char *condition = signature->kind == FAILURE_ASSERTION
                                   ? rule_capture(&assertion, signature->raw_message)
                                   : NULL;
  if (condition)
    return g_strconcat("Assertion" ANY_TEXT, condition, NULL);
  if (signature->kind == FAILURE_OTHER && signature->outcome == OUTCOME_SIGNAL)
    return g_strdup("");
  return g_strjoinv(ANY_TEXT, signature->stable_parts);
}

GArray *checks_for_failure(const Observation *observation) {
  const Signature *signature = observation->signature;
  GArray *checks = checks_new();
  const char *pass = signature->pass ? signature->pass : "";
  g_autofree char *after = g_strconcat("After ", pass, NULL);
  g_autofree char *running = g_strconcat("Running pass '", pass, "'", NULL);
  g_autofree char *message = portable_message(signature);
  if (*pass && signature->kind == FAILURE_VERIFIER && strstr(observation->err, after))
    add(checks, CHECK_ANYWHERE, after);
  add(checks, CHECK_ANYWHERE, message);
  if (*pass && !*message && strstr(observation->err, running))
    add(checks, CHECK_ANYWHERE, running);
  return checks;
}

// Every line of the match is checked, in order, so the test fails if any part of the match goes.
GArray *checks_for_pattern(const char *pattern, const Observation *observation) {
  static Rule looks_around = {.source = "\\(\\?<?[=!]|\\\\K"};
  GArray *checks = checks_new();
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  const char *output = regex && g_regex_match(regex, observation->err, 0, NULL) ? observation->err
                                                                                : observation->out;
  g_autoptr(GMatchInfo) match = NULL;
  int begin = 0;
  int end = 0;
  if (!regex || !g_regex_match(regex, output, 0, &match) ||
      !g_match_info_fetch_pos(match, 0, &begin, &end))
    return checks;
  if (begin == end || rule_matches(&looks_around, pattern)) {
    while (begin > 0 && output[begin - 1] != '\n')
      begin--;
    end += (int)strcspn(output + end, "\n");
  }
  g_autofree char *text = g_strndup(output + begin, (size_t)(end - begin));
  g_autofree char *plain = without_folders(text, ANY_TEXT);
  g_auto(GStrv) lines = g_strsplit(plain, "\n", 0);
  for (char **line = lines; *line; line++)
    add(checks, CHECK_ANYWHERE, *line);
  return checks;
}

typedef struct {
  GHashTable *names; // by register
  GHashTable *uses;  // of each opcode as a name
  char *opcode;
} Namer;

// As LLVM's own scripts do, a register is named after the instruction that first mentions it.
static gboolean append_variable(const GMatchInfo *match, GString *text, void *data) {
  Namer *namer = data;
  g_autofree char *reg = g_match_info_fetch(match, 0);
  if (!g_hash_table_contains(namer->names, reg)) {
    size_t uses = GPOINTER_TO_SIZE(g_hash_table_lookup(namer->uses, namer->opcode));
    g_hash_table_insert(namer->uses, g_strdup(namer->opcode), GSIZE_TO_POINTER(uses + 1));
    g_hash_table_insert(namer->names, g_strdup(reg),
                        uses ? g_strdup_printf("%s_%zu", namer->opcode, uses)
                             : g_strdup(namer->opcode));
  }
  g_string_append_printf(text, VARIABLE_MARK "%s" VARIABLE_MARK,
                         (char *)g_hash_table_lookup(namer->names, reg));
  return false;
}

static char *with_variables(Namer *namer, const char *line) {
  static Rule opcode = {.source = "(?:= (?:[-a-z]+ )*|^\\s*)(?:G_)?([A-Za-z]\\w*)"};
  static Rule reg = {.source = "%\\d+\\b"};
  g_autofree char *name = namer->opcode = rule_capture(&opcode, line);
  return name ? g_regex_replace_eval(rule_regex(&reg), line, -1, 0, 0, append_variable, namer, NULL)
              : g_strdup(line);
}

// Whether an instruction comes before the next function. If not, the label names data.
static bool has_instructions(const GArray *code, size_t function) {
  for (size_t i = function + 1; i < code->len; i++)
    if (g_array_index(code, CodeLine, i).kind != CODE_LABEL)
      return g_array_index(code, CodeLine, i).kind == CODE_INSTRUCTION;
  return false;
}

// Between two lines of code, directives and comments are checked too, so that nothing else fits in.
GArray *checks_for_code(const char *output) {
  GArray *checks = checks_new();
  bool is_mir = code_is_mir(output);
  g_autoptr(GArray) code = code_lines(output);
  g_auto(GStrv) lines = g_strsplit(output, "\n", 0);
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Namer namer = {names, uses, NULL};
  size_t next = code->len > 0 ? g_array_index(code, CodeLine, 0).number : 0; // of the lines
  CheckKind kind = CHECK_ANYWHERE;
  for (size_t i = 0; i < code->len; i++) {
    const CodeLine *line = &g_array_index(code, CodeLine, i);
    if (line->kind == CODE_FUNCTION && (is_mir || has_instructions(code, i))) {
      g_autofree char *label = g_strdup_printf(is_mir ? "name: %s" : "%s:", line->text);
      add(checks, CHECK_LABEL, label);
      g_hash_table_remove_all(names);
      // The fields of a machine function are not checked.
      next = is_mir && i + 1 < code->len ? line[1].number : line->number + 1;
      kind = CHECK_ANYWHERE;
    }
    for (; line->kind == CODE_INSTRUCTION && next <= line->number; next++) {
      const char *text = next == line->number && !is_mir ? line->text : lines[next];
      g_autofree char *marked = is_mir ? with_variables(&namer, text) : g_strdup(text);
      guint count = checks->len;
      add(checks, kind, marked);
      kind = checks->len > count ? CHECK_NEXT : CHECK_ANYWHERE;
    }
  }
  return checks;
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
    } else if (*text == *ANY_TEXT) {
      g_string_append(out, "{{.*}}");
    } else if ((*text == '{' && text[1] && strchr("{" ANY_TEXT "[", text[1])) ||
               (*text == '[' && text[1] && strchr("[" VARIABLE_MARK, text[1]))) {
      g_string_append_printf(out, "{{\\%c}}", *text);
    } else {
      g_string_append_c(out, *text);
    }
}

void checks_print(GString *out, const GArray *checks, const char *comment, const char *prefix) {
  static const char *const SUFFIXES[] = {
      [CHECK_ANYWHERE] = "", [CHECK_LABEL] = "-LABEL", [CHECK_NEXT] = "-NEXT"};
  g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (size_t i = 0; i < checks->len; i++) {
    const Check *check = &g_array_index(checks, Check, i);
    g_string_append_printf(out, "%s %s%s: ", comment, prefix, SUFFIXES[check->kind]);
    print_text(out, check->text, defined);
    g_string_append_c(out, '\n');
  }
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
  return g_regex_new(pattern->str, G_REGEX_DUPNAMES, 0, NULL);
}

bool checks_hold(const GArray *checks, const char *output) {
  g_autofree char *text = with_single_blanks(output);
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
    if (check->kind == CHECK_NEXT &&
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
