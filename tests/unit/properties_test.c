#include "mir/analysis/properties.h"
#include "mir/model/parse.h"
#include "mir/passes/apply.h"
#include "mir/passes/language.h"
#include "support/runs.h"

static Module *module_of(const char *fields, const char *instructions) {
  g_autofree char *text =
      g_strdup_printf("name: f\n%s\nbody: |\n  bb.0:\n%s", fields, instructions);
  g_autoptr(GBytes) bytes = text_bytes(text);
  Module *module = module_parse("", bytes, NULL);
  assert_non_null(module);
  return module;
}

static void each_property_is_computed_apart(G_GNUC_UNUSED void **state) {
  static const struct {
    const char *body;
    bool holds[PROPERTY_COUNT]; // noPhis, isSSA, noVRegs
  } CASES[] = {
      {"    $r0 = A\n    $r0 = B\n", {true, true, true}},
      {"    %0 = A\n", {true, true, false}},
      {"    %0 = A\n    B implicit-def %0\n", {true, false, false}},
      {"    undef %0.lo = A\n", {true, false, false}},
      {"    %0 = PHI %0, %bb.0\n", {false, true, false}},
      {"    $r0 = PHI $r0, %bb.0\n", {false, true, true}},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(Module) module = module_of("", CASES[i].body);
    for (Property j = 0; j < PROPERTY_COUNT; j++)
      assert_int_equal(function_has(module_at(module, 0), j), CASES[i].holds[j]);
  }
}

static void repeat_first_instruction(Edit *edit) {
  Block *block = function_at(edit->function, 0);
  if (choose(edit))
    block_insert(block, 0, instruction_ref(block_at(block, 0)));
}

static const MirPass REPEAT = {.run = repeat_first_instruction};

static void blocks_are_not_joined_beside_a_phi(G_GNUC_UNUSED void **state) {
  const Pass *join = language_pass(&MIR_LANGUAGE, "join");
  g_autoptr(Module) plain = module_of("", "    %0:c = A\n  bb.1:\n    %1:c = COPY %0\n");
  g_autoptr(Module) with_phi = module_of("", "    %0:c = A\n  bb.1:\n    %1:c = PHI %0, %bb.0\n");
  g_autoptr(GArray) some = MIR_LANGUAGE.count_items(join, 0, plain);
  g_autoptr(GArray) none = MIR_LANGUAGE.count_items(join, 0, with_phi);
  assert_int_equal(item_total(some), 1);
  assert_int_equal(item_total(none), 0);
}

static void a_true_property_stays_true(G_GNUC_UNUSED void **state) {
  g_autoptr(Module) inferred = module_of("", "    %0:c = A\n");
  g_autoptr(Module) stated = module_of("isSSA: true", "    %0:c = A\n");
  g_autoptr(GArray) counts = pass_count_items(&REPEAT, 0, stated);
  assert_null(pass_apply(&REPEAT, 0, inferred, counts, (Span){0, 1}));
  g_autoptr(Module) broken = module_of("", "    %0:c = A\n    %0 = A\n");
  g_autoptr(Module) allowed = pass_apply(&REPEAT, 0, broken, counts, (Span){0, 1});
  assert_non_null(allowed);
  assert_null(pass_apply(&REPEAT, 0, stated, counts, (Span){0, 1}));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_property_is_computed_apart),
      cmocka_unit_test(blocks_are_not_joined_beside_a_phi),
      cmocka_unit_test(a_true_property_stays_true),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
