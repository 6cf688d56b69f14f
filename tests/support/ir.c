#include "support/ir.h"

#include "support/runs.h"

#include <glib/gstdio.h>
#include <glob.h>

GBytes *read_whole(const char *path) {
  char *content = NULL;
  size_t size = 0;
  if (!g_file_get_contents(path, &content, &size, NULL))
    fail_msg("cannot read %s", path);
  return g_bytes_new_take(content, size);
}

char *as_string(GBytes *bytes) {
  size_t size = g_bytes_get_size(bytes);
  return size ? g_strndup(g_bytes_get_data(bytes, NULL), size) : g_strdup("");
}

char *line_after(const char *text, const char *start) {
  const char *found = strstr(text, start);
  return found ? g_strndup(found + strlen(start), strcspn(found + strlen(start), "\r\n")) : NULL;
}

char *run_on_ir_text(const char *command, GBytes *ir, char **complaints) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("ir-XXXXXX.ll", &path, NULL), NULL);
  g_autofree char *text = as_string(ir);
  assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_autofree char *quoted = g_shell_quote(path);
  g_autofree char *line =
      g_strdup_printf("env LLVM_DISABLE_SYMBOLIZATION=1 timeout 60 %s %s", command, quoted);
  char *output = NULL;
  int status = -1;
  assert_true(g_spawn_command_line_sync(line, &output, complaints, &status, NULL));
  g_unlink(path);
  assert_true(status == 0 || **complaints);
  return output;
}

static char *read_with(const char *llc, GBytes *ir, char **complaints) {
  g_autofree char *flags = g_strjoinv(" ", (GStrv)IR_LANGUAGE.verifier_flags);
  g_autofree char *command = g_strdup_printf("%s %s -o -", llc, flags);
  return run_on_ir_text(command, ir, complaints);
}

char *complaints_about(const char *llc, GBytes *ir) {
  char *complaints = NULL;
  g_free(read_with(llc, ir, &complaints));
  return complaints;
}

char *as_llc_reads_it(const char *llc, GBytes *ir) {
  g_autofree char *complaints = NULL;
  g_autofree char *printed = read_with(llc, ir, &complaints);
  if (!*printed)
    fail_msg("%s", complaints);
  g_autoptr(GRegex) name = g_regex_new("ir-\\w{6}\\.ll", G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal(name, printed, -1, 0, "", 0, NULL);
}

const Pass *ir_pass_named(const char *name) {
  for (size_t i = 0; IR_LANGUAGE.pass_at(i); i++)
    if (g_str_equal(IR_LANGUAGE.pass_at(i)->name, name))
      return IR_LANGUAGE.pass_at(i);
  fail_msg("there is no pass '%s'", name);
  return NULL;
}

IrModel *parse_ir_text(GBytes *text) {
  g_autoptr(GError) error = NULL;
  IrModel *model = IR_LANGUAGE.parse("input", text, &error);
  if (!model)
    fail_msg("%s", error->message);
  return model;
}

int test_each_file(const char *pattern, void (*test)(void **path), int argc, char **argv) {
  glob_t found;
  glob(pattern, GLOB_BRACE, NULL, &found);
  size_t count = argc > 1 ? (size_t)argc - 1 : found.gl_pathc;
  char **paths = argc > 1 ? argv + 1 : found.gl_pathv;
  g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, count);
  for (size_t i = 0; i < count; i++)
    tests[i] = (struct CMUnitTest){paths[i], test, NULL, NULL, paths[i]};
  int failed = _cmocka_run_group_tests(pattern, tests, count, NULL, NULL);
  globfree(&found);
  return failed || count == 0;
}
