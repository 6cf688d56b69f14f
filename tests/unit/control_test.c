// The control of a reduced module: what the reduction took is back, and llc accepts it.
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/passes/apply.h"
#include "mir/passes/control.h"
#include "support/runs.h"

#include <glib/gstdio.h>

#define HEAD "---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"

static Module *module_of(const char *text) {
  g_autoptr(GBytes) bytes = text_bytes(text);
  Module *module = module_parse("", bytes, NULL);
  assert_non_null(module);
  return module;
}

static char *text_of(const Module *module) {
  g_autoptr(GBytes) bytes = module_print(module);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool is_valid(const char *text, const char *flags) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("XXXXXX.mir", &path, NULL), NULL);
  assert_true(g_file_set_contents(path, text, -1, NULL));
  g_autofree char *command = g_strdup_printf(
      "env LLVM_DISABLE_SYMBOLIZATION=1 timeout 60 llc-22 %s -run-pass=none -o /dev/null '%s'",
      flags, path);
  g_autofree char *complaints = NULL;
  int status = -1;
  assert_true(g_spawn_command_line_sync(command, NULL, &complaints, &status, NULL));
  g_unlink(path);
  return status == 0;
}

// `expected` is NULL where there is nothing to put back.
static void expect_control(const char *input_text, const char *reduced_text, const char *expected) {
  g_autoptr(Module) input = module_of(input_text);
  g_autoptr(Module) reduced = module_of(reduced_text);
  g_autoptr(Module) control = control_new(reduced, input, "original");
  if (!expected) {
    assert_null(control);
    return;
  }
  assert_non_null(control);
  g_autofree char *text = text_of(control);
  assert_string_equal(text, expected);
  assert_true(is_valid(text, "-mtriple=x86_64"));
}

static void undef_reads_get_values(G_GNUC_UNUSED void **state) {
  expect_control(HEAD "    RET 0\n",
                 HEAD "    $ecx = MOV32rr undef $edi\n  bb.1:\n"
                      "    %0:gr32 = ADC32rr undef %1:gr32, undef %1, implicit-def $eflags, "
                      "implicit undef $eflags\n",
                 HEAD
                 "    liveins: $edi\n\n    $ecx = MOV32rr $edi\n"
                 "    INLINEASM &\"\", 1, implicit-def %2:gr32\n"
                 "    INLINEASM &\"\", 1, implicit-def %3:gr32\n\n  bb.1:\n"
                 "    INLINEASM &\"\", 1, implicit-def $eflags\n"
                 "    %0:gr32 = ADC32rr %2, %3, implicit-def $eflags, implicit $eflags\n...\n");
}

static void an_implicit_def_becomes_a_definition(G_GNUC_UNUSED void **state) {
  expect_control(HEAD "    %0:gr64 = IMPLICIT_DEF\n",
                 HEAD "    %0:gr32 = IMPLICIT_DEF\n    %1:gr64 = IMPLICIT_DEF\n",
                 HEAD
                 "    INLINEASM &\"\", 1, implicit-def %0:gr32\n    %1:gr64 = IMPLICIT_DEF\n...\n");
}

static void what_the_input_had_stays(G_GNUC_UNUSED void **state) {
  expect_control(HEAD "    %7:gr32 = MOV32rr undef %8:gr32\n    CALL64pcrel32 &memcpy\n",
                 HEAD "    %0:gr32 = MOV32rr undef %1:gr32\n    CALL64pcrel32 &g\n", NULL);
}

static void carried_registers_are_spread(G_GNUC_UNUSED void **state) {
  const char *crowded = HEAD "    INLINEASM &\"\", 1, implicit-def %0:gr32, implicit-def %1:gr32\n"
                             "    RET 0, implicit %0, implicit %1\n";
  expect_control(HEAD "    RET 0\n", crowded,
                 HEAD "    INLINEASM &\"\", 1\n"
                      "    INLINEASM &\"\", 1, implicit-def %0:gr32\n"
                      "    INLINEASM &\"\", 1, implicit-def %1:gr32\n"
                      "    INLINEASM &\"\", 1, implicit %0\n"
                      "    INLINEASM &\"\", 1, implicit %1\n    RET 0\n...\n");
}

static void the_target_and_the_globals_come_back(G_GNUC_UNUSED void **state) {
  expect_control("--- |\n  target triple = \"x86_64-pc-linux\"\n  declare void @callee()\n"
                 "  define void @other() \"target-cpu\"=\"atom\" { ret void }\n"
                 "  define void @original() #0 { ret void }\n"
                 "  attributes #0 = { nounwind \"target-cpu\"=\"znver3\" }\n...\n"
                 "---\nname: original\nbody: |\n  bb.0:\n    CALL64pcrel32 @callee\n    "
                 "CALL64pcrel32 &memcpy\n",
                 HEAD "    CALL64pcrel32 &g\n    CALL64pcrel32 &memcpy\n",
                 "--- |\n  target triple = \"x86_64-pc-linux\"\n"
                 "  define void @f() nounwind \"target-cpu\"=\"znver3\" { unreachable }\n"
                 "  declare void @g()\n...\n" HEAD
                 "    CALL64pcrel32 @g\n    CALL64pcrel32 &memcpy\n...\n");
}

static Module *edit_at_random(GRand *random, const Module *module, const char *name) {
  const MirPass *pass = MIR_PASSES;
  while (strcmp(pass->pass.name, name) != 0)
    pass++;
  g_autoptr(GArray) counts = pass_count_items(pass, 0, module);
  int total = (int)item_total(counts);
  size_t start = total > 0 ? (size_t)g_rand_int_range(random, 0, total) : 0;
  Module *result =
      pass_apply(pass, 0, module, counts, (Span){start, start + (size_t)total / 6 + 1});
  return result ? result : module_clone(module);
}

static void it_is_valid_whenever_the_model_is(G_GNUC_UNUSED void **state) {
  static const char *const CASES[][2] = {
      {"aarch64-early-ifcvt", "-mtriple=aarch64"},
      {"hexagon-bundle-hwloop", "-mtriple=hexagon"},
      {"riscv-scavenger", "-mtriple=riscv64"},
      {"x86-itanium-eh-spill", "-mtriple=x86_64"},
      {"x86-jump-table", "-mtriple=x86_64"},
      {"wasm-dbg-local", "-mtriple=wasm32"},
      {"amdgpu-out-of-registers", "-mcpu=gfx908 -mtriple=amdgcn-amd-amdhsa"},
  };
  static const char *const EDITS[] = {"instructions", "implicit-defs", "instructions", "ir-module",
                                      "instructions"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(GBytes) text = case_input(CASES[i][0]);
    g_autoptr(Module) input = module_parse("", text, NULL);
    g_autoptr(Module) reduced = module_clone(input);
    for (size_t j = 0; j < G_N_ELEMENTS(EDITS); j++) {
      g_autoptr(Module) edited = edit_at_random(random, reduced, EDITS[j]);
      g_autofree char *printed = text_of(edited);
      if (is_valid(printed, CASES[i][1])) {
        module_unref(reduced);
        reduced = g_steal_pointer(&edited);
      }
    }
    g_autoptr(Module) control = control_new(reduced, input, NULL);
    assert_non_null(control);
    g_autofree char *printed = text_of(control);
    if (!is_valid(printed, CASES[i][1]))
      fail_msg("the control of %s is invalid:\n%s", CASES[i][0], printed);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(undef_reads_get_values),
      cmocka_unit_test(an_implicit_def_becomes_a_definition),
      cmocka_unit_test(what_the_input_had_stays),
      cmocka_unit_test(carried_registers_are_spread),
      cmocka_unit_test(the_target_and_the_globals_come_back),
      cmocka_unit_test(it_is_valid_whenever_the_model_is),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
