// Each tests/golden/ir/NAME.ll has a line "; PASS: name" or "; PASS: name FIRST..END", a line
// "; LLC: llc-22 FLAGS", and maybe "; ALTERNATIVE: 1". The pass is applied to all its items, or to
// those from FIRST up to but not including END, and must give NAME.expected. That llc must accept
// both. With UPDATE_GOLDEN=1 the expected files are written instead.
#include "support/ir.h"
#include "support/runs.h"

static GBytes *apply(GBytes *text) {
  g_autofree char *string = as_string(text);
  g_autofree char *line = line_after(string, "; PASS: ");
  g_autofree char *way = line_after(string, "; ALTERNATIVE: ");
  assert_non_null(line);
  g_auto(GStrv) words = g_strsplit_set(line, " .", -1);
  const Pass *pass = ir_pass_named(words[0]);
  size_t alternative = way ? g_ascii_strtoull(way, NULL, 10) : 0;

  g_autoptr(IrModel) model = parse_ir_text(text);
  g_autoptr(GArray) counts = IR_LANGUAGE.count_items(pass, alternative, model);
  Span chosen = {0, item_total(counts)};
  if (g_strv_length(words) == 4)
    chosen = (Span){g_ascii_strtoull(words[1], NULL, 10), g_ascii_strtoull(words[3], NULL, 10)};
  assert_in_range(chosen.end, 1, item_total(counts));
  g_autoptr(IrModel) result = IR_LANGUAGE.apply(pass, alternative, model, counts, chosen);
  assert_non_null(result);
  return IR_LANGUAGE.print(result);
}

static void expect_valid(const char *llc, GBytes *text) {
  g_autofree char *complaints = complaints_about(llc, text);
  assert_string_equal(complaints, "");
}

static void gives_what_is_expected(void **state) {
  const char *path = *state;
  g_autoptr(GBytes) text = read_whole(path);
  g_autoptr(GBytes) result = apply(text);
  g_autofree char *actual = as_string(result);
  g_autofree char *expected_path =
      g_strdup_printf("%.*s.expected", (int)(strlen(path) - strlen(".ll")), path);
  if (g_getenv("UPDATE_GOLDEN"))
    assert_true(g_file_set_contents(expected_path, actual, -1, NULL));
  g_autoptr(GBytes) stored = read_whole(expected_path);
  g_autofree char *expected = as_string(stored);
  assert_string_equal(actual, expected);

  g_autofree char *string = as_string(text);
  g_autofree char *llc = line_after(string, "; LLC: ");
  assert_non_null(llc);
  expect_valid(llc, text);
  expect_valid(llc, result);
}

int main(int argc, char **argv) {
  return test_each_file(SOURCE_ROOT "/tests/golden/ir/*.ll", gives_what_is_expected, argc, argv);
}
