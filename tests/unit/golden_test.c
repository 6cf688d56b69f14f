// Each tests/golden/NAME.mir starts with "# PASS: name" or "# PASS: name FIRST..END", and may go on
// with "# ALTERNATIVE: number" and "# LLC: llc-22 FLAGS". The pass is applied to all its items, or
// to those from FIRST up to but not including END. It must give NAME.expected.mir, which that llc
// must accept. A refused edit is expected as the line "# refused". With UPDATE_GOLDEN=1 the
// expected files are written instead.
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/passes/apply.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const char *const REFUSED = "# refused\n";

static char *directive(const char *text, const char *name) {
  const char *start = strstr(text, name);
  return start ? g_strndup(start + strlen(name), strcspn(start, "\n") - strlen(name)) : NULL;
}

static char *apply(const char *path, const char *text) {
  g_autofree char *line = directive(text, "# PASS: ");
  assert_non_null(line);
  g_auto(GStrv) words = g_strsplit_set(line, " .", -1);
  const MirPass *pass = MIR_PASSES;
  while (pass->pass.name && strcmp(pass->pass.name, words[0]) != 0)
    pass++;
  assert_non_null(pass->pass.name);

  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(GError) error = NULL;
  g_autoptr(Module) module = module_parse(path, bytes, &error);
  assert_string_equal(error ? error->message : "", "");
  g_autofree char *number = directive(text, "# ALTERNATIVE: ");
  size_t alternative = number ? g_ascii_strtoull(number, NULL, 10) : 0;
  g_autoptr(GBytes) before = module_print(module);
  g_autoptr(GArray) counts = pass_count_items(pass, alternative, module);
  Span chosen = {0, item_total(counts)};
  if (g_strv_length(words) == 4)
    chosen = (Span){g_ascii_strtoull(words[1], NULL, 10), g_ascii_strtoull(words[3], NULL, 10)};
  assert_true(chosen.end <= item_total(counts));
  g_autoptr(Module) result = pass_apply(pass, alternative, module, counts, chosen);
  g_autoptr(GBytes) after = module_print(module);
  assert_true(g_bytes_equal(before, after));
  if (!result)
    return g_strdup(REFUSED);
  g_autoptr(GBytes) printed = module_print(result);
  return g_strndup(g_bytes_get_data(printed, NULL), g_bytes_get_size(printed));
}

static void verify(const char *command, const char *path) {
  g_autofree char *quoted = g_shell_quote(path);
  g_autofree char *line =
      g_strdup_printf("timeout 60 %s -run-pass=none -o /dev/null %s", command, quoted);
  g_autofree char *complaints = NULL;
  int status = -1;
  assert_true(g_spawn_command_line_sync(line, NULL, &complaints, &status, NULL));
  assert_string_equal(complaints, "");
  assert_int_equal(status, 0);
}

static void test_golden(void **state) {
  const char *stem = *state;
  g_autofree char *path = g_strconcat(SOURCE_ROOT "/tests/golden/", stem, ".mir", NULL);
  g_autofree char *expected_path =
      g_strconcat(SOURCE_ROOT "/tests/golden/", stem, ".expected.mir", NULL);
  g_autofree char *text = NULL;
  assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_autofree char *actual = apply(path, text);
  if (g_getenv("UPDATE_GOLDEN"))
    assert_true(g_file_set_contents(expected_path, actual, -1, NULL));
  g_autofree char *expected = NULL;
  assert_true(g_file_get_contents(expected_path, &expected, NULL, NULL));
  assert_string_equal(actual, expected);
  g_autofree char *llc = directive(text, "# LLC: ");
  if (llc && strcmp(actual, REFUSED) != 0)
    verify(llc, expected_path);
}

int main(void) {
  g_autoptr(GDir) folder = g_dir_open(SOURCE_ROOT "/tests/golden", 0, NULL);
  g_autoptr(GPtrArray) stems = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) tests = g_array_new(false, true, sizeof(struct CMUnitTest));
  for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
    if (!g_str_has_suffix(name, ".mir") || g_str_has_suffix(name, ".expected.mir"))
      continue;
    char *stem = g_strndup(name, strlen(name) - strlen(".mir"));
    g_ptr_array_add(stems, stem);
    g_array_append_vals(tests, &(struct CMUnitTest){stem, test_golden, NULL, NULL, stem}, 1);
  }
  return tests->len == 0 ||
         _cmocka_run_group_tests("golden", (void *)tests->data, tests->len, NULL, NULL);
}
