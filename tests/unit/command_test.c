#include "llc/code.h"
#include "support/runs.h"

static void expect_argv(const char *const *words, const char *expected) {
  g_autoptr(Command) command = command_parse(words);
  g_auto(GStrv) argv = command_argv(command, "a b", "/t");
  g_autofree char *line = words_to_line(as_words(argv));
  assert_string_equal(line, expected);
}

static void a_command_gets_its_input(G_GNUC_UNUSED void **state) {
  expect_argv(WORDS("llc", "-O2"), "llc -O2 'a b'");
  expect_argv(WORDS("a=b", "--in=@@", "$x"), "'a=b' '--in=a b' '$x'");
  expect_argv(WORDS("llc", "@@", "-mattr", "-avx"), "llc 'a b' -mattr -avx");
  assert_true(is_llc_name("/opt/bin/llc-22") && is_llc_name("rocm-llc"));
  assert_false(is_llc_name("/llc/not") || is_llc_name("shellcheck"));
}

static void its_output_is_private(G_GNUC_UNUSED void **state) {
  expect_argv(WORDS("llc", "-o", "d/x.s"), "llc -o /t/out-x.s 'a b'");
  expect_argv(WORDS("llc", "--o=x"), "llc --o=/t/out-x 'a b'");
  expect_argv(WORDS("llc", "-o", "-"), "llc -o - 'a b'");
  expect_argv(WORDS("bash", "-o", "pipefail"), "bash -o pipefail 'a b'");
  expect_argv(WORDS("strace", "-o", "log", "llc-22", "-o", "x"),
              "strace -o log llc-22 -o /t/out-x 'a b'");
}

static void response_files_are_read(G_GNUC_UNUSED void **state) {
  write_script("inner", "\xEF\xBB\xBF-o\r\n\"my file.s\"\r\n");
  write_script("outer", "-run-pass greedy @inner\n");
  write_script("empty", "\n");
  expect_argv(WORDS("llc", "@outer", "@empty", "@missing"),
              "llc -run-pass greedy -o '/t/out-my file.s' @missing 'a b'");
  expect_argv(WORDS("opt", "@inner"), "opt -o '/t/out-my file.s' 'a b'");
}

static void an_opt_is_known_by_its_name(G_GNUC_UNUSED void **state) {
  g_autoptr(Command) opt = command_parse(
      WORDS("env", "A=1", "opt-22", "-S", "@@", "--passes", "gvn", "-mcpu", "znver4", "-dse"));
  assert_int_equal(opt->kind, COMMAND_OPT);
  command_tidy(opt, true);
  g_autofree char *line = command_line(opt, "f.ll");
  assert_string_equal(line, "env A=1 opt-22 -S -mcpu=znver4 -dse -passes=gvn -o - f.ll");
  g_autoptr(Command) reader = command_opt_reader(opt);
  g_autofree char *reading = command_line(reader, "f.ll");
  assert_string_equal(reading, "opt-22 -mcpu znver4 -o=/dev/null f.ll");
  assert_false(is_opt_name("mlir-opt") || is_opt_name("./opt-test.sh") || is_opt_name("/opt/cc"));
}

static void a_tidy_command_has_one_spelling(G_GNUC_UNUSED void **state) {
  g_autoptr(Command) command =
      command_parse(WORDS("llc", "--run-pass", "greedy", "-o", "x.s", "@@", "--mtriple", "arm",
                          "-x", "mir", "-O0", "-a", "b"));
  command_tidy(command, false);
  g_autofree char *line = command_line(command, "-f");
  assert_string_equal(line, "llc -mtriple=arm -O0 -a=b -run-pass=greedy -o /dev/null ./-f");
}

static void only_instructions_make_a_difference(G_GNUC_UNUSED void **state) {
  const char *first = "\t.text\nf:  # @f\n\t.cfi_startproc\n# %bb.0:\n\tmov\tr0, #1 @ one\n"
                      ".LBB0_1:\n\tb\t.LBB0_1\ng:\n\tret\nv:\n\t.long 1\n";
  g_autofree char *form = code_normal_form(first);
  assert_string_equal(form, "f:\n  mov r0, #1\n  b L1\ng:\n  ret\n");
  assert_false(code_differs(first, "g:\n ret ; x\nf:\n.Ltmp0:\n mov r0,  #1\n b .LBB1_7 // y\n"));
  assert_true(code_differs(first, "f:\n mov r0, #2\n b .LBB0_1\ng:\n ret\n"));
  assert_true(code_differs("f:\n @%p1 bra $L__BB0_1;\n", "f:\n @!%p1 bra $L__BB0_1;\n"));
  assert_false(code_differs("---\nname: f\nbody: |\n  bb.0:\n    %3:a = OP 1, debug-location !7\n"
                            "    DBG_VALUE %3\n    USE %3 :: (load from %ir.1)\n",
                            "---\nname: f\nisSSA: true\nbody: |\n  bb.0.entry:\n    %0:a = OP 1\n"
                            "    USE %0\n"));
}

// OUTPUT, and "NAME=TEXT|" for each of its parts.
static void expect_parts(const char *output, const char *expected) {
  g_autoptr(GArray) parts = code_parts(output);
  g_autoptr(GString) found = g_string_new(NULL);
  for (guint i = 0; i < parts->len; i++) {
    const CodePart *part = &g_array_index(parts, CodePart, i);
    g_string_append_printf(found, "%.*s=%.*s|", (int)part->name_size, part->name, (int)part->size,
                           part->text);
  }
  assert_string_equal(found->str, expected);
}

static void output_is_split_by_function(G_GNUC_UNUSED void **state) {
  expect_parts("", "");
  expect_parts("---\nname:  f\nstack:\n  name: x\nname: 'a b'\nRET",
               "f=name:  f\nstack:\n  name: x\n|a b=name: 'a b'\nRET|");
  expect_parts("\t.text\n\t.globl _f ; -- Begin function f\n\tret\n",
               "f=\t.globl _f ; -- Begin function f\n\tret\n|");
  expect_parts("# Machine code for function g: IsSSA\nRET\n",
               "g=# Machine code for function g: IsSSA\nRET\n|");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_command_gets_its_input),
      cmocka_unit_test(its_output_is_private),
      cmocka_unit_test(response_files_are_read),
      cmocka_unit_test(a_tidy_command_has_one_spelling),
      cmocka_unit_test(an_opt_is_known_by_its_name),
      cmocka_unit_test(only_instructions_make_a_difference),
      cmocka_unit_test(output_is_split_by_function),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
