#include "report/lit_file.h"

#include "base/rule.h"
#include "report/private.h"

// lit finds the llc under test by the name "llc". It replaces "%s" even between quotes, so the
// user's own "%" is doubled, and ours is written "@lit@" until then.
char *lit_command(const Command *command) {
  g_autoptr(Command) plain = command_copy(command);
  if (is_llc_name(command_program(command)))
    plain->program->pdata[plain->program->len - 1] = (void *)g_intern_static_string("llc");
  g_auto(GStrv) argv = public_words(plain, "@lit@s", "@lit@S/", "@lit@t.");
  g_autofree char *quoted = words_to_line(as_words(argv));
  GString *line = g_string_new(g_strdelimit(quoted, "\r\n", ' '));
  g_string_replace(line, "%", "%%", 0);
  g_string_replace(line, "@lit@", "%", 0);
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

GBytes *lit_file_print(const LitFile *file) {
  static Rule lit_keyword = {.source = "(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):"};
  const char *comment = file->reproducer->file->comment;
  GBytes *text = file->reproducer->text;
  g_autofree char *code = g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
  GString *test = g_string_new(NULL);
  g_autoptr(GString) checks = g_string_new(NULL);
  if (file->requirement)
    g_string_append_printf(test, "%s REQUIRES: %s\n", comment, file->requirement);
  int number = 0;
  for (size_t i = 0; i < file->check_lists->len; i++) {
    const GArray *list = file->check_lists->pdata[i];
    if (list->len == 0)
      continue;
    g_autofree char *prefix = unused_prefix(code, file->run, &number);
    bool is_default = g_str_equal(prefix, "CHECK");
    g_string_append_printf(test, "%s RUN: %s %s FileCheck %%s%s%s\n", comment, file->run,
                           file->pipe,
                           is_default ? "" : " --check-prefix=", is_default ? "" : prefix);
    checks_print(checks, list, comment, prefix);
    g_string_append_c(checks, '\n');
  }
  if (checks->len == 0)
    g_string_append_printf(test, "%s RUN: %s\n", comment, file->run);
  if (rule_matches(&lit_keyword, checks->str) || rule_matches(&lit_keyword, code))
    g_string_append_printf(test, "%s END.\n", comment);
  g_auto(GStrv) remark = g_strsplit(file->remark ? file->remark : "", "\n", 0);
  for (size_t i = 0; remark[i]; i++)
    g_string_append_printf(test, "%s%s %s\n", i ? "" : "\n", comment, remark[i]);
  g_string_append_printf(test, "\n%s%s%s", checks->str, code,
                         g_str_has_suffix(code, "\n") ? "" : "\n");
  return g_string_free_to_bytes(test);
}
