#include "llc/code.h"

#include "base/rule.h"

#include <string.h>

// The labels that each assembler keeps to itself.
#define PRIVATE_LABEL                                                                              \
  "\\.L\\w*\\d[\\w$]*|\\$(?:L__)?(?:BB|tmp|CPI|JTI|func_)\\w+"                                     \
  "|\\b[Ll](?:\\.\\.)?(?:BB|tmp|CPI|JTI|PC|loh|func_[a-z]+)\\d\\w*"

bool code_is_mir(const char *output) {
  return g_str_has_prefix(output, "---");
}

static void clear_line(void *line) {
  g_free(((CodeLine *)line)->text);
}

static void add_line(GArray *lines, CodeKind kind, const char *text, Rule *unwanted) {
  static Rule blanks = {.source = "\\s+"};
  g_autofree char *bare = rule_replace(unwanted, text, "");
  CodeLine line = {kind, 0, g_strstrip(rule_replace(&blanks, bare, " "))};
  if (*line.text)
    g_array_append_val(lines, line);
  else
    clear_line(&line);
}

// A comment's sign differs by target, and "#" and "@" also occur in operands, with no space after.
static void read_assembly(GArray *lines, const char *text) {
  static Rule comment = {.source = "^\\s*(?:[#;!]|//|@(?!!?%)).*|\\s(?:(?:##?|[@!])\\s|;|//).*"};
  static Rule label = {.source = "^(\"[^\"]*\"|[^\\s:]+):"};
  static Rule private_label = {.source = "^(?:\\.L|" PRIVATE_LABEL ")|\\$local$"};
  g_autofree char *name = rule_capture(&label, text);
  if (name && !rule_matches(&private_label, name))
    add_line(lines, CODE_FUNCTION, name, &comment);
  else if (name)
    add_line(lines, CODE_LABEL, text, &comment);
  else if (g_ascii_isspace(*text) && text[strspn(text, " \t")] != '.')
    add_line(lines, CODE_INSTRUCTION, text, &comment);
}

static void read_mir(GArray *lines, const char *text, bool *in_body) {
  static Rule no_code = {.source = "^\\s*(?:successors:|liveins:|DBG_|;)"};
  static Rule debug_info = {.source = ",? debug-(?:location (?:!\\d+|!DILocation\\(.*?\\))"
                                      "|instr-number \\d+)| */\\*.*?\\*/"};
  if (g_str_has_prefix(text, "name:"))
    add_line(lines, CODE_FUNCTION, text + strlen("name:"), &debug_info);
  if (*text && *text != ' ')
    *in_body = g_str_has_prefix(text, "body:");
  else if (*in_body && !rule_matches(&no_code, text))
    add_line(lines, g_str_has_prefix(text, "  bb.") ? CODE_LABEL : CODE_INSTRUCTION, text,
             &debug_info);
}

GArray *code_lines(const char *output) {
  GArray *lines = g_array_new(false, false, sizeof(CodeLine));
  g_array_set_clear_func(lines, clear_line);
  bool is_mir = code_is_mir(output);
  bool in_body = false;
  size_t number = 0;
  for (const char *end = NULL; *output; output = end + (*end == '\n'), number++) {
    guint count = lines->len;
    end = strchrnul(output, '\n');
    g_autofree char *text = g_utf8_make_valid(output, end - output);
    if (is_mir)
      read_mir(lines, text, &in_body);
    else
      read_assembly(lines, text);
    if (lines->len > count)
      g_array_index(lines, CodeLine, count).number = number;
  }
  return lines;
}

// The name of the function that starts at this line, if one does.
static const char *name_at_start(const char *line, const char *end) {
  static const char *const HEADINGS[] = {"name:", "# Machine code for function "};
  static const char COMMENT[] = " -- Begin function ";
  for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++)
    if (g_str_has_prefix(line, HEADINGS[i]))
      return line + strlen(HEADINGS[i]);
  const char *comment = memmem(line, (size_t)(end - line), COMMENT, strlen(COMMENT));
  return comment ? comment + strlen(COMMENT) : NULL;
}

GArray *code_parts(const char *output) {
  GArray *parts = g_array_new(false, false, sizeof(CodePart));
  for (const char *end = NULL; *output; output = end) {
    end = strchrnul(output, '\n');
    end += *end == '\n';
    const char *name = name_at_start(output, end);
    if (name) {
      name += strspn(name, " '\"");
      g_array_append_vals(parts, &(CodePart){name, strcspn(name, ":'\"\n"), output, 0}, 1);
    }
    if (parts->len > 0)
      g_array_index(parts, CodePart, parts->len - 1).size += (size_t)(end - output);
  }
  return parts;
}

static gboolean append_number(const GMatchInfo *match, GString *text, void *numbers) {
  char *name = g_match_info_fetch(match, 0);
  size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, name));
  number = number ? number : g_hash_table_size(numbers) + 1;
  g_string_append_printf(text, "%s%zu", *name == '%' && name[1] != 'b' ? "%" : "L", number);
  g_hash_table_insert(numbers, name, GSIZE_TO_POINTER(number));
  return false;
}

static int compare_texts(const void *a, const void *b) {
  return strcmp((*(GString *const *)a)->str, (*(GString *const *)b)->str);
}

char *code_normal_form(const char *output) {
  static Rule assembly_names = {.source = PRIVATE_LABEL};
  static Rule mir_names = {.source = "%(?:bb\\.)?\\d+|<mcsymbol [^>]*>"};
  // It names IR values and metadata, whose numbers say nothing of the code.
  static Rule memory_operands = {.source = " :: \\(.*"};
  const GRegex *names = rule_regex(code_is_mir(output) ? &mir_names : &assembly_names);
  g_autoptr(GArray) lines = code_lines(output);
  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const char *pending_name = "";
  for (size_t i = 0; i < lines->len; i++) {
    const CodeLine *line = &g_array_index(lines, CodeLine, i);
    if (line->kind == CODE_FUNCTION)
      pending_name = line->text;
    if (line->kind != CODE_INSTRUCTION)
      continue;
    // A label with no instruction after it names data.
    if (pending_name) {
      g_ptr_array_add(functions, g_string_append(g_string_new(pending_name), ":\n"));
      g_hash_table_remove_all(numbers);
      pending_name = NULL;
    }
    g_autofree char *bare = rule_replace(&memory_operands, line->text, "");
    g_autofree char *text =
        g_regex_replace_eval(names, bare, -1, 0, 0, append_number, numbers, NULL);
    g_string_append_printf(functions->pdata[functions->len - 1], "  %s\n", text);
  }
  g_ptr_array_sort(functions, compare_texts);
  GString *form = g_string_new(NULL);
  for (size_t i = 0; i < functions->len; i++) {
    g_autoptr(GString) function = functions->pdata[i];
    g_string_append(form, function->str);
  }
  return g_string_free(form, false);
}

bool code_differs(const char *first, const char *second) {
  g_autofree char *one = code_normal_form(first);
  g_autofree char *other = code_normal_form(second);
  return !g_str_equal(one, other);
}
