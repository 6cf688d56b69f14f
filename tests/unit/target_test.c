// What is guessed about a target from names, and what is learnt from the input.
#include "mir/model/flow.h"
#include "mir/model/parse.h"
#include "mir/passes/question.h"
#include "support/runs.h"

#include <glib/gstdio.h>

static Module *module_of(const char *text) {
  g_autoptr(GBytes) bytes = text_bytes(text);
  Module *module = module_parse("", bytes, NULL);
  assert_non_null(module);
  return module;
}

static void tells_overlapping_registers(G_GNUC_UNUSED void **state) {
  typedef enum { APART, OPEN, OVERLAP } Relation;
  static const struct {
    const char *first;
    const char *second;
    Relation relation;
  } PAIRS[] = {
      {"$al", "$rax", OVERLAP},    {"$sil", "$esi", OVERLAP},
      {"$r8d", "$r8", OVERLAP},    {"$w3", "$x3", OVERLAP},
      {"$xmm1", "$zmm1", OVERLAP}, {"$s3", "$d1", OVERLAP},
      {"$f1_d", "$f1_f", OVERLAP}, {"$vgpr1", "$vgpr0_vgpr1", OVERLAP},
      {"$fp", "$w29", OVERLAP},    {"$wsp", "$sp", OVERLAP},
      {"$r0q", "$r1d", OPEN},      {"$q0", "$s1", OPEN},
      {"$v0m2", "$v1", OPEN},      {"$vr0", "$f0", OPEN},
      {"$r1r0", "$r0", OPEN},      {"$d0", "$f1", OPEN},
      {"$eax", "$ebx", APART},     {"$edx", "$edi", APART},
      {"$x1", "$x10", APART},      {"$f1_d", "$f2_d", APART},
  };
  Arena *arena = arena_new();
  for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
    const Phrase *first = intern(arena, PAIRS[i].first);
    const Phrase *second = intern(arena, PAIRS[i].second);
    Relation relation = registers_may_alias(first, second)          ? OVERLAP
                        : registers_may_alias_unseen(first, second) ? OPEN
                                                                    : APART;
    if (relation != PAIRS[i].relation)
      fail_msg("%s and %s", PAIRS[i].first, PAIRS[i].second);
  }
  arena_unref(arena);
}

static void a_branch_may_have_a_result(G_GNUC_UNUSED void **state) {
  g_autoptr(Module) module = module_of("name: f\nbody: |\n"
                                       "  bb.0:\n    $lr = COUNT %bb.2\n    GO %bb.1\n"
                                       "  bb.1:\n    $rax = ADDRESS %bb.2\n    RET64\n  bb.2:\n");
  assert_true(block_is_branch(function_at(module_at(module, 0), 0), 0));
  assert_false(block_is_branch(function_at(module_at(module, 0), 1), 0));
}

static const char *const TWO_RETURNS_AND_A_SWITCH =
    "declare void @g(i16)\n"
    "define void @f(i16 %x) {\n"
    "  switch i16 %x, label %d [i16 0, label %a i16 1, label %b i16 2, label %c i16 3, label %e\n"
    "                           i16 4, label %a i16 5, label %c]\n"
    "a: call void @g(i16 9)\n ret void\n"
    "b: call void @g(i16 7)\n br label %a\n"
    "c: call void @g(i16 5)\n br label %b\n"
    "e: call void @g(i16 3)\n br label %c\n"
    "d: ret void\n}\n";

static char *compile(const char *ir, const char *triple) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("XXXXXX.ll", &path, NULL), NULL);
  assert_true(g_file_set_contents(path, ir, -1, NULL));
  g_autofree char *command = g_strdup_printf(
      "timeout 60 llc-22 -O0 -mtriple=%s -stop-after=finalize-isel -o - '%s'", triple, path);
  char *mir = NULL;
  int status = -1;
  assert_true(g_spawn_command_line_sync(command, &mir, NULL, &status, NULL));
  g_unlink(path);
  assert_int_equal(status, 0);
  return mir;
}

// In llc's own print, a block with no list has no successors, and only a block with no barrier
// falls through.
static void learns_the_barriers_of_any_target(G_GNUC_UNUSED void **state) {
  static const char *const TRIPLES[] = {"xcore", "m68k", "xtensa", "sparc", "msp430", "avr", "ve"};
  for (size_t i = 0; i < G_N_ELEMENTS(TRIPLES); i++) {
    g_autofree char *mir = compile(TWO_RETURNS_AND_A_SWITCH, TRIPLES[i]);
    g_autoptr(Module) module = module_of(mir);
    const Function *function = module_at(module, 0);
    for (size_t j = 0; j < function_length(function); j++) {
      const Block *block = function_at(function, j);
      if (block->successors_written ? !block->falls_to && !block_ends_in_barrier(block)
                                    : block->successors.count > 0)
        fail_msg("%s: %s is misread", TRIPLES[i], block->label->text);
    }
  }
}

static void learns_that_a_jump_is_conditional(G_GNUC_UNUSED void **state) {
  g_autoptr(Module) module =
      module_of("name: f\nexposesReturnsTwice: false\nbody: |\n"
                "  bb.0:\n    successors: %bb.2(1), %bb.1(1)\n    JCOND %bb.2\n  bb.1:\n    RET\n"
                "  bb.2:\n    RET\n");
  const Function *function = module_at(module, 0);
  assert_ptr_equal(function_at(function, 0)->falls_to, function_at(function, 1)->label);
  assert_null(jump_new(function, function_at(function, 1)->label));
}

static void what_is_learnt_outlives_the_input(G_GNUC_UNUSED void **state) {
  Module *input =
      module_of("name: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    B %bb.1, 14, $noreg\n"
                "  bb.1:\n    $r0 = LOAD $r13\n    BX_RET 14, $noreg, implicit $r0\n");
  g_autoptr(GBytes) text = text_bytes("name: f\nbody: |\n  bb.0:\n");
  g_autoptr(Module) reduced = module_parse_for(module_at(input, 0)->target, "", text, NULL);
  module_unref(input);
  const Function *function = module_at(reduced, 0);
  Instruction *jump = jump_new(function, function_at(function, 0)->label);
  Instruction *leave = return_new(function);
  assert_ptr_equal(jump->opcode, intern(reduced->arena, "B"));
  assert_int_equal(jump->count, 3);
  assert_ptr_equal(leave->opcode, intern(reduced->arena, "BX_RET"));
  assert_int_equal(leave->count, 2);
  assert_true(register_is_reserved(function, intern(reduced->arena, "$r13")));
  assert_false(register_is_reserved(function, intern(reduced->arena, "$r0")));
  instruction_unref(jump);
  instruction_unref(leave);
}

static void llc_shows_how_to_jump(G_GNUC_UNUSED void **state) {
  static const char *const JUMPS[][2] = {{"x86_64", "JMP_1"}, {"thumbv7", "t2B"},
                                         {"wasm32", "BR"},    {"bpfel", "JMP"},
                                         {"s390x", "J"},      {"xcore", "BRFU_lu6"}};
  g_autoptr(Module) module = module_of("name: f\nbody: |\n  bb.0:\n  bb.1:\n  bb.2:\n");
  g_autoptr(GBytes) question = question_new(module);
  g_autofree char *ir = g_strndup(g_bytes_get_data(question, NULL), g_bytes_get_size(question));
  for (size_t i = 0; i < G_N_ELEMENTS(JUMPS); i++) {
    g_autofree char *mir = compile(ir, JUMPS[i][0]);
    g_autoptr(GBytes) answer = text_bytes(mir);
    g_autoptr(Module) taught = module_with_answer(module, answer);
    Instruction *jump = jump_new(module_at(taught, 0), function_at(module_at(taught, 0), 1)->label);
    assert_non_null(jump);
    assert_string_equal(jump->opcode->text, JUMPS[i][1]);
    assert_null(question_new(taught));
    instruction_unref(jump);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tells_overlapping_registers),
      cmocka_unit_test(a_branch_may_have_a_result),
      cmocka_unit_test(learns_the_barriers_of_any_target),
      cmocka_unit_test(learns_that_a_jump_is_conditional),
      cmocka_unit_test(llc_shows_how_to_jump),
      cmocka_unit_test(what_is_learnt_outlives_the_input),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
