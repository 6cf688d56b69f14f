// Isolating, stripping and splitting modules, and the control of a reduced one.
#include "base/error.h"
#include "base/words.h"
#include "ir/edit/isolate.h"
#include "ir/edit/split.h"
#include "ir/passes/language.h"
#include "mir/document.h"
#include "support/ir.h"
#include "support/runs.h"

#include <sys/wait.h>

#define SAMPLE(name) read_whole(SOURCE_ROOT "/tests/data/ir/" name)

static void expect_valid(const char *llc, GBytes *text) {
  assert_non_null(text);
  g_autofree char *complaints = complaints_about(llc, text);
  assert_string_equal(complaints, "");
}

static void expect_functions(GBytes *text, const char *expected) {
  g_auto(GStrv) functions = ir_defined_functions("part", text, NULL);
  g_autofree char *actual = g_strjoinv(" ", functions);
  assert_string_equal(actual, expected);
}

static GBytes *isolated(GBytes *text, const char *function, bool keep_debug_info) {
  const void *model = IR_LANGUAGE.parse("sample", text, NULL);
  const void *part = IR_LANGUAGE.isolate(model, WORDS(function));
  g_autoptr(GBytes) printed = part ? IR_LANGUAGE.print(part) : NULL;
  g_clear_pointer(&part, IR_LANGUAGE.unref);
  IR_LANGUAGE.unref(model);
  return printed && !keep_debug_info ? language_apply_to_text(&IR_LANGUAGE, "debug-info", printed)
                                     : g_steal_pointer(&printed);
}

static void each_function_can_be_isolated(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = SAMPLE("itanium-debug.ll");
  g_auto(GStrv) functions = ir_defined_functions("sample", text, NULL);
  assert_int_equal(g_strv_length(functions), 3);
  for (size_t i = 0; functions[i]; i++) {
    bool keep_debug_info = i % 2;
    g_autoptr(GBytes) alone = isolated(text, functions[i], keep_debug_info);
    expect_valid("llc-22", alone);
    expect_functions(alone, functions[i]);
    g_autofree char *string = as_string(alone);
    assert_int_equal(strstr(string, "!DISubprogram") != NULL, keep_debug_info);
  }
}

static void isolating_leaves_only_what_is_needed(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = SAMPLE("program.ll");
  g_autoptr(GBytes) alone = isolated(text, "main", false);
  expect_valid("llc-22", alone);
  g_autofree char *string = as_string(alone);
  assert_contains(string, "declare i32 @second_name()");
  assert_null(strstr(string, "@targets"));
  assert_null(strstr(string, "comdat"));

  g_autoptr(GBytes) unnamed = isolated(text, "1", false);
  expect_functions(unnamed, "0");

  assert_null(isolated(text, "from_assembly", false));
}

static void stripping_does_what_opt_does(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = SAMPLE("itanium-debug.ll");
  g_autofree char *complaints = NULL;
  g_autofree char *by_opt = run_on_ir_text("opt-22 -strip-debug -S", text, &complaints);
  g_autoptr(GBytes) theirs = text_bytes(by_opt);
  g_autoptr(GBytes) ours = language_apply_to_text(&IR_LANGUAGE, "debug-info", text);
  g_autofree char *expected = as_llc_reads_it("llc-22", theirs);
  g_autofree char *actual = as_llc_reads_it("llc-22", ours);
  assert_string_equal(actual, expected);
}

static void run_quietly(const char *command, GBytes *text) {
  g_autofree char *complaints = NULL;
  g_free(run_on_ir_text(command, text, &complaints));
  assert_string_equal(complaints, "");
}

// Compiles the parts one by one, links them, and gives the program's exit status.
static int link_and_run(GBytes *const *parts, size_t count) {
  g_autofree char *folder = g_dir_make_tmp("ir-split-XXXXXX", NULL);
  for (size_t i = 0; i < count; i++) {
    g_autofree char *command =
        g_strdup_printf("llc-22 -relocation-model=pic -filetype=obj -o %s/%zu.o", folder, i);
    run_quietly(command, parts[i]);
  }
  const char *script = "cd \"$0\" && cc -o program *.o && ./program; s=$?; rm -r \"$0\"; exit $s";
  int status = -1;
  assert_true(g_spawn_sync(NULL, (char **)WORDS("/bin/sh", "-c", script, folder), NULL,
                           G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL));
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void parts_link_into_the_same_program(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = SAMPLE("program.ll");
  g_auto(GStrv) all = ir_defined_functions("sample", text, NULL);
  const char *const *const choices[] = {
      (const char *const[]){NULL},
      (const char *const *)all,
      WORDS("main", "1", "pair"),
      WORDS("start", "abs", "jump", "in_assembly"),
      WORDS("pick", "shared", "main", "jump"),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
    g_autoptr(GBytes) chosen = NULL;
    g_autoptr(GBytes) rest = NULL;
    assert_true(ir_split("sample", text, choices[i], SPLIT_CODE, &chosen, &rest, NULL));
    g_auto(GStrv) defined = ir_defined_functions("chosen", chosen, NULL);
    assert_int_equal(g_strv_length(defined), g_strv_length((GStrv)choices[i]));
    assert_int_equal(link_and_run((GBytes *[]){chosen, rest}, 2), 42);
  }
}

static void a_part_can_be_split_again(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = SAMPLE("program.ll");
  g_autoptr(GBytes) two = NULL;
  g_autoptr(GBytes) rest = NULL;
  g_autoptr(GBytes) first = NULL;
  g_autoptr(GBytes) second = NULL;
  assert_true(ir_split("sample", text, WORDS("abs", "main"), SPLIT_CODE, &two, &rest, NULL));
  g_auto(GStrv) names = ir_defined_functions("part", two, NULL);
  const char *name = names[0];
  assert_true(g_str_has_prefix(name, "abs.part."));
  assert_true(ir_split("part", two, WORDS(name), SPLIT_CODE, &first, &second, NULL));
  expect_functions(first, name);
  expect_functions(second, "main");
  assert_int_equal(link_and_run((GBytes *[]){first, second, rest}, 3), 42);
}

static void parts_keep_their_debug_info(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = SAMPLE("typed-debug.ll");
  g_autoptr(GBytes) chosen = NULL;
  g_autoptr(GBytes) rest = NULL;
  assert_true(ir_split("sample", text, WORDS("total"), SPLIT_CODE, &chosen, &rest, NULL));
  run_quietly("llc-14 -filetype=obj -o /dev/null", chosen);
  run_quietly("llc-14 -filetype=obj -o /dev/null", rest);
  g_autofree char *string = as_string(chosen);
  assert_contains(string, "!DISubprogram(name: \"total\"");
}

static void a_block_address_ties_two_functions(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = SAMPLE("oddities.ll");
  GBytes *unused = NULL;
  g_autoptr(GError) error = NULL;
  assert_false(ir_split("sample", text, WORDS("address"), SPLIT_CODE, &unused, &unused, &error));
  assert_contains(error->message, "sample: error: @address takes the address of a block of");
}

static void ir_goes_into_a_mir_document_and_back(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = text_bytes("\r\n    ; indented\r\n@g = global i8 0\r\n\r\n; end");
  g_autoptr(GBytes) document = ir_as_mir_document(text);
  g_autofree char *string = as_string(document);
  assert_string_equal(string, "--- |\n  ; indented\n  @g = global i8 0\n  ; end\n...\n");
  run_quietly("llc-22 -o /dev/null -x mir", document);
  g_autoptr(GBytes) back = ir_of_mir_document("document", document, NULL);
  g_autofree char *ir = as_string(back);
  assert_string_equal(ir, "@g = global i8 0\n");

  g_autoptr(GBytes) bare = function_of("RET 0");
  g_autoptr(GError) error = NULL;
  assert_null(ir_of_mir_document("bare", bare, &error));
  assert_contains(error->message, "no IR module");
}

// NULL if there is none.
static char *control_of(const char *reduced, const char *input, const char *function) {
  g_autoptr(GBytes) reduced_text = text_bytes(reduced);
  g_autoptr(GBytes) input_text = text_bytes(input);
  g_autoptr(IrModel) model = parse_ir_text(reduced_text);
  g_autoptr(IrModel) original = parse_ir_text(input_text);
  g_autoptr(IrModel) control = IR_LANGUAGE.control(model, original, function);
  if (!control)
    return NULL;
  g_autoptr(GBytes) text = IR_LANGUAGE.print(control);
  expect_valid("llc-22", text);
  return as_string(text);
}

static void a_control_has_the_attributes_of_the_input(G_GNUC_UNUSED void **state) {
  const char *input = "target triple = \"x86_64\"\n"
                      "define void @other() cold { ret void }\n"
                      "define ptr @\"a b\"(i64) nounwind #0 section \"s\" { ret ptr null }\n"
                      "attributes #0 = { allocsize(0) alignstack=32 \"target-cpu\"=\"znver3\" }\n";
  const char *reduced = "define void @f() unnamed_addr optsize align 2 { ret void }";
  g_autofree char *control = control_of(reduced, input, "a b");
  assert_string_equal(control, "target triple = \"x86_64\"\n\n"
                               "define void @f() unnamed_addr nounwind alignstack(32) "
                               "\"target-cpu\"=\"znver3\" align 2 {\n  ret void\n}\n");
  assert_null(control_of(control, input, "a b"));
}

static void a_control_guesses_the_function_only_when_it_is_safe(G_GNUC_UNUSED void **state) {
  const char *reduced = "define void @f() { ret void }";
  g_autofree char *control = control_of(
      reduced, "define void @a() cold { ret void } define void @b() cold { ret void }", NULL);
  assert_contains(control, "@f() cold {");
  assert_null(control_of(reduced,
                         "define void @a() cold { ret void } define void @b() { ret void }", NULL));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_function_can_be_isolated),
      cmocka_unit_test(isolating_leaves_only_what_is_needed),
      cmocka_unit_test(stripping_does_what_opt_does),
      cmocka_unit_test(parts_link_into_the_same_program),
      cmocka_unit_test(a_part_can_be_split_again),
      cmocka_unit_test(parts_keep_their_debug_info),
      cmocka_unit_test(a_block_address_ties_two_functions),
      cmocka_unit_test(ir_goes_into_a_mir_document_and_back),
      cmocka_unit_test(a_control_has_the_attributes_of_the_input),
      cmocka_unit_test(a_control_guesses_the_function_only_when_it_is_safe),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
