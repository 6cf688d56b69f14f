// Reading IR as people and tools write it.
#include "ir/model/function.h"
#include "ir/model/types.h"
#include "mir/inspect.h"
#include "support/ir.h"
#include "support/runs.h"

static char *reprinted(const char *text) {
  g_autoptr(GBytes) bytes = text_bytes(text);
  g_autoptr(IrModel) model = parse_ir_text(bytes);
  g_autoptr(GBytes) printed = IR_LANGUAGE.print(model);
  return as_string(printed);
}

static void layout_does_not_matter(G_GNUC_UNUSED void **state) {
  static const char *const PLAIN = "@g = global i32 0\n\n"
                                   "define i32 @f(i32 %x) {\n"
                                   "  %y = add i32 %x, 1\n"
                                   "  br label %end\n\n"
                                   "end:\n"
                                   "  ret i32 %y\n"
                                   "}\n";
  static const char *const VARIANTS[] = {
      "\xef\xbb\xbf@g = global i32 0\r\ndefine i32 @f(i32 %x) {\r\n  %y = add i32 %x, 1\r\n"
      "  br label %end\r\nend:\r\n  ret i32 %y\r\n}",
      "; RUN: llc < %s | FileCheck %s\n; CHECK: {{ \" [\n@\"g\" = global i32 0 ; define {\n"
      "define i32 @f( i32 %\"x\" ) { /* } */\n\t%y = add i32 %x ,1\n\tbr label %end\n"
      "\"end\":   ; preds = %0\n\tret i32 %y\n}\n",
      "@g = global i32 0 define i32 @f(i32 %x) { %y = add i32 %x, 1 br label %end end: ret i32 %y "
      "}",
      "@g\n=\nglobal\ni32\n0\ndefine\ni32\n@f(i32\n%x)\n{\n%y\n=\nadd\ni32\n%x,\n1\nbr\nlabel\n%"
      "end\n"
      "end:\nret\ni32\n%y\n}\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(VARIANTS); i++) {
    g_autofree char *printed = reprinted(VARIANTS[i]);
    assert_string_equal(printed, PLAIN);
  }
}

// "TYPE VALUE; ..." for each operand of the last instruction but one, and "-> RESULT".
static char *describe(const char *types, const char *instruction) {
  g_autofree char *text =
      g_strdup_printf("%s\ndefine void @f() {\n%s\nunreachable\n}", types, instruction);
  g_autoptr(GBytes) bytes = text_bytes(text);
  g_autoptr(IrModel) model = parse_ir_text(bytes);
  g_autoptr(IrModule) module = ir_module_clone(model);
  g_autoptr(IrIndex) index = ir_index_new(module);
  IrBody body = entity_body(ir_entity(module, ir_length(module) - 1));
  assert_int_equal(body.count, 2);
  GString *out = g_string_new(NULL);
  FOR_EACH_OPERAND (body.lines[0], operand)
    g_string_append_printf(out, "%s %s; ", operand->type ? operand->type->text : "?",
                           operand->value->text);
  const Phrase *result = ir_result_type(index, body.lines[0]);
  g_string_append_printf(out, "-> %s", result ? result->text : "?");
  return g_string_free(out, false);
}

static void operands_and_results_have_types(G_GNUC_UNUSED void **state) {
  static const char *const CASES[][2] = {
      {"%r = fcmp fast true <2 x half> %a, <half 1.0e+00, half 0xH0000>",
       "<2 x half> %a; <2 x half> <half 1.0e+00, half 0xH0000>; -> <2 x i1>"},
      {"%r = fadd double -1.5e+10, %T", "double -1.5e+10; double %T; -> double"},
      {"%r = getelementptr %T, ptr addrspace(1) %T, <4 x i64> %i",
       "ptr addrspace(1) %T; <4 x i64> %i; -> <4 x ptr addrspace(1)>"},
      {"%r = getelementptr %T, %T addrspace(2)* %p, i64 0, i32 1, i64 %i",
       "%T addrspace(2)* %p; i64 0; i32 1; i64 %i; -> i16 addrspace(2)*"},
      {"%r = extractvalue %T %s, 1, 3", "%T %s; -> i16"},
      {"%r = alloca %T, i32 %n, align 4, addrspace(5)", "i32 %n; -> ptr addrspace(5)"},
      {"%r = cmpxchg weak ptr %p, i8 0, i8 %n syncscope(\"x\") acquire monotonic",
       "ptr %p; i8 0; i8 %n; -> { i8, i1 }"},
      {"%r = shufflevector <vscale x 2 x i8> %a, <vscale x 2 x i8> poison, <vscale x 4 x i32> "
       "splat (i32 0)",
       "<vscale x 2 x i8> %a; <vscale x 2 x i8> poison; <vscale x 4 x i32> splat (i32 0); "
       "-> <vscale x 4 x i8>"},
      {"%r = tail call fastcc range(i32 0, 2) i32 (ptr, ...) %f(ptr byval(%T) align 8 %p, "
       "metadata i32 %x, metadata !\"x\", [1 x i8] c\"a\") #1 [ \"b\"(i1 true) ], !dbg !1",
       "? %f; ptr %p; i32 %x; [1 x i8] c\"a\"; i1 true; -> i32"},
      {"%r = phi [1 x i8] [ [i8 1], %a ], [ %x, %b ]",
       "[1 x i8] [i8 1]; label %a; [1 x i8] %x; label %b; -> [1 x i8]"},
      {"store ptr getelementptr inbounds inrange(0, 8) (%T, ptr @g, i64 1), ptr %p",
       "ptr getelementptr inbounds inrange(0, 8) (%T, ptr @g, i64 1); ptr %p; -> void"},
      {"%r = va_arg ptr %list, %T", "ptr %list; -> %T"},
      {"#dbg_value(!DIArgList(i32 %a, i32 %b), !1, !DIExpression(), !2)",
       "i32 %a; i32 %b; -> void"},
      {"%r = opcode_of_the_future exact i32 %a, %b", "i32 %a; i32 %b; -> ?"},
      {"opcode_of_the_future ptr %a, i32 %b", "ptr %a; i32 %b; -> ?"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *actual = describe("%T = type { i8, [4 x i16] }", CASES[i][0]);
    assert_string_equal(actual, CASES[i][1]);
  }
}

static void unknown_syntax_passes_through(G_GNUC_UNUSED void **state) {
  static const char *const TEXT = "define newcc void @f(b8 novel(3) %x) fancy {\n"
                                  "  store i8 0, ptr null\n"
                                  "  launch i32 1, quickly\n"
                                  "  ret void\n"
                                  "}\n\n"
                                  "^0 = module: (path: \"a\", hash: (0, 0))\n";
  g_autofree char *printed = reprinted(TEXT);
  assert_string_equal(printed, TEXT);
}

static void errors_name_the_line_and_the_cause(G_GNUC_UNUSED void **state) {
  static const char *const CASES[][2] = {
      {"; a\ndefine void @f() {\n  ret void\n", "a.ll:2:18: error: this bracket is never closed"},
      {"@g = global i8 0\n}\n", "a.ll:2:1: error: this bracket closes nothing"},
      {"\n@s = constant [1 x i8] c\"a\n", "a.ll:2:25: error: this string is never closed"},
      {"int main() {}\n", "a.ll:1:1: error: expected LLVM IR"},
      {"*** IR Dump After x ***\n", "a.ll:1:1: error: this is the banner of a dump"},
      {"\033[1mdefine", "a.ll:1:1: error: this is a terminal's colour code"},
      {"; nothing\n", "a.ll:1:1: error: the file is empty"},
      {"define i32 @f() {\n  br label %x\nx:\n  ret i32 %y\n}", "a.ll:4: error: %y is not defined"},
      {"\ndefine void @f() {\n  call void @g()\n  ret void\n}", "a.ll:3: error: @g is not defined"},
      {"define void @f(i8 %T) {\n  alloca %T\n  ret void\n}", "error: %T is not defined"},
      {"define void @f() {\na:\nb:\n  ret void\n}", "a.ll:1: error: @f has a block without a"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(GBytes) text = text_bytes(CASES[i][0]);
    g_autoptr(GError) error = NULL;
    assert_false(inspect_check("a.ll", text, &error));
    assert_contains(error->message, CASES[i][1]);
  }
}

static void check_knows_ir_by_its_content(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = read_whole(SOURCE_ROOT "/tests/data/ir/oddities.ll");
  assert_true(inspect_check("standard input", text, NULL));
}

static void size_counts_only_real_instructions(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = read_whole(SOURCE_ROOT "/tests/golden/ir/debug-info-intrinsics.ll");
  g_autoptr(IrModel) model = parse_ir_text(text);
  Size size = IR_LANGUAGE.weigh(model, 7).size;
  assert_memory_equal(&size, (&(Size){1, 3, 3, 7}), sizeof size);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(layout_does_not_matter),
      cmocka_unit_test(operands_and_results_have_types),
      cmocka_unit_test(unknown_syntax_passes_through),
      cmocka_unit_test(errors_name_the_line_and_the_cause),
      cmocka_unit_test(check_knows_ir_by_its_content),
      cmocka_unit_test(size_counts_only_real_instructions),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
