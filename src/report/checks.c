// What to check of an output.
#include "report/checks.h"

#include "base/rule.h"
#include "llc/code.h"
#include "report/private.h"

static void clear_check(void *check) {
  g_free(((Check *)check)->text);
  g_free(((Check *)check)->function);
}

GArray *checks_new(void) {
  GArray *checks = g_array_new(false, false, sizeof(Check));
  g_array_set_clear_func(checks, clear_check);
  return checks;
}

void checks_add(GArray *checks, CheckKind kind, const char *text) {
  // Line numbers change once the code is put in a test, and addresses change from run to run.
  static Rule varying = {.source = ANY_TEXT "(?::\\d+)*|\\b0x[0-9a-f]{9,}\\b(?!\\))"};
  g_autofree char *stable = rule_replace(&varying, text, ANY_TEXT);
  Check check = {kind, g_strstrip(with_single_blanks(stable)), NULL};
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
  g_autofree char *shown = condition ? printable(condition, strlen(condition)) : NULL;
  if (shown)
    return g_strconcat("Assertion" ANY_TEXT, shown, NULL);
  if (signature->kind == FAILURE_OTHER && signature->outcome == OUTCOME_SIGNAL)
    return g_strdup("");
  GString *message = g_string_new(NULL);
  for (char **part = signature->stable_parts; *part; part++) {
    g_autofree char *words = printable(*part, strlen(*part));
    g_string_append_printf(message, "%s%s", words, part[1] ? ANY_TEXT : "");
  }
  // A signature has this character where llc printed bytes that are not UTF-8.
  g_string_replace(message, REPLACEMENT_CHARACTER, ANY_TEXT, 0);
  return g_string_free(message, false);
}

GArray *checks_for_failure(const Observation *observation) {
  const Signature *signature = observation->signature;
  GArray *checks = checks_new();
  const char *pass = signature->pass ? signature->pass : "";
  g_autofree char *after = g_strconcat("After ", pass, NULL);
  // The new pass manager has other quotes, and the pass's parameters between them.
  g_autofree char *running = strstr(observation->err, "Running pass '")
                                 ? g_strconcat("Running pass '", pass, "'", NULL)
                                 : g_strconcat("Running pass \"", pass, NULL);
  g_autofree char *message = portable_message(signature);
  if (*pass && signature->kind == FAILURE_VERIFIER && strstr(observation->err, after))
    checks_add(checks, CHECK_ANYWHERE, after);
  checks_add(checks, CHECK_ANYWHERE, message);
  if (*pass && !*message && strstr(observation->err, running))
    checks_add(checks, CHECK_ANYWHERE, running);
  return checks;
}

// The first match, or its whole lines if the pattern also depends on what is round it. NULL if
// none.
static char *matched_text(const char *pattern, const GString *output) {
  static Rule looks_around = {.source = "\\(\\?<?[=!]|\\\\[Kb]"};
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int begin = 0;
  int end = 0;
  if (!regex || !g_regex_match_full(regex, output->str, (gssize)output->len, 0, 0, &match, NULL) ||
      !g_match_info_fetch_pos(match, 0, &begin, &end))
    return NULL;
  bool whole_lines = begin == end || rule_matches(&looks_around, pattern);
  if (whole_lines) {
    while (begin > 0 && output->str[begin - 1] != '\n')
      begin--;
    end += (int)strcspn(output->str + end, "\n");
  }
  g_autofree char *text = presentable(output->str + begin, (size_t)(end - begin));
  g_autofree char *plain = without_folders(text, ANY_TEXT);
  return g_strconcat(whole_lines ? LINE_START : "", plain, NULL);
}

// Every line of the match is checked, in order, so the test fails if any part of the match goes.
GArray *checks_for_pattern(const char *pattern, const Observation *observation) {
  GArray *checks = checks_new();
  g_autofree char *text = matched_text(pattern, observation->response->run->err);
  if (!text)
    text = matched_text(pattern, observation->response->run->out);
  g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
  for (char **line = lines; *line; line++)
    checks_add(checks, CHECK_ANYWHERE, *line);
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

// The checks of an output, as they are added line by line.
typedef struct {
  GArray *checks;
  bool is_mir;
  bool is_exact;
  Namer namer;
  CheckKind kind; // of the next check
} Writer;

static void add_label(Writer *writer, const char *function, bool is_ptx) {
  g_autofree char *label = writer->is_mir ? g_strconcat("name: ", function, NULL)
                                          : g_strconcat(function, is_ptx ? "(" : ":", NULL);
  g_array_append_vals(writer->checks,
                      &(Check){CHECK_LABEL, g_steal_pointer(&label), g_strdup(function)}, 1);
  g_hash_table_remove_all(writer->namer.names);
  writer->kind = CHECK_ANYWHERE;
}

static void add_line(Writer *writer, const char *line) {
  if (!line[strspn(line, " \t")]) {
    if (writer->kind == CHECK_NEXT)
      g_array_append_vals(writer->checks,
                          &(Check){*line ? CHECK_BLANK : CHECK_EMPTY, g_strdup(""), NULL}, 1);
    return;
  }
  g_autofree char *marked = writer->is_mir ? with_variables(&writer->namer, line) : g_strdup(line);
  g_autofree char *text =
      writer->is_exact ? g_strconcat(LINE_START, marked, LINE_END, NULL) : g_strdup(marked);
  guint count = writer->checks->len;
  checks_add(writer->checks, writer->kind, text);
  writer->kind = writer->checks->len > count ? CHECK_NEXT : CHECK_ANYWHERE;
}

// `code` runs from the function's own line up to `end`. The directives and comments between its
// instructions are checked too, so that no other instruction fits in there.
static void add_function(Writer *writer, char **lines, const CodeLine *code, const CodeLine *end) {
  // The fields of a machine function are not checked, nor is a comment after a function's label.
  size_t next = writer->is_mir && code + 1 < end ? code[1].number : code->number + 1;
  // LLVM's own tests start after this directive.
  if (!writer->is_exact && g_strcmp0(lines[next], "\t.cfi_startproc") == 0)
    next++;
  for (const CodeLine *line = code + 1; line < end; line++)
    for (; (writer->is_mir || line->kind == CODE_INSTRUCTION) && next <= line->number; next++)
      add_line(writer, next == line->number && !writer->is_mir && !writer->is_exact ? line->text
                                                                                    : lines[next]);
  for (bool is_open = writer->is_exact; is_open && lines[next]; next++) {
    add_line(writer, lines[next]);
    // The last block of MIR may have live-ins and no instruction.
    is_open = !lines[next][strspn(lines[next], " \t")] || (writer->is_mir && *lines[next] == ' ');
  }
}

static GArray *checks_of(const char *output, bool is_exact) {
  g_autofree char *text = printable(output, strlen(output));
  g_autoptr(GArray) code = code_lines(text);
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Writer writer = {checks_new(), code_is_mir(text), is_exact, {names, uses, NULL}, CHECK_ANYWHERE};
  const CodeLine *all = (const CodeLine *)(void *)code->data;
  for (size_t start = 0, end = 1; start < code->len; start = end++) {
    bool has_instructions = all[start].kind == CODE_INSTRUCTION;
    for (; end < code->len && all[end].kind != CODE_FUNCTION; end++)
      has_instructions |= all[end].kind == CODE_INSTRUCTION;
    // In assembly, a label with no instruction after it names data.
    if (!has_instructions && !writer.is_mir)
      continue;
    if (all[start].kind == CODE_FUNCTION)
      add_label(&writer, all[start].text, code_is_ptx(text));
    else
      add_line(&writer, all[start].text);
    add_function(&writer, lines, all + start, all + end);
  }
  return writer.checks;
}

GArray *checks_for_code(const char *output, const char *other) {
  g_autoptr(GArray) plain = checks_of(output, false);
  return other && checks_hold(plain, other) ? checks_of(output, true) : g_steal_pointer(&plain);
}
