#include "mir/analysis/dominators.h"
#include "support/runs.h"

static Function *random_graph(GRand *random, Arena *arena) {
  Function *function = function_new(arena);
  int count = g_rand_int_range(random, 1, 40);
  int most_edges = g_rand_int_range(random, 2, 5);
  for (int i = 0; i < count; i++) {
    Block *block = function_append(function, intern_printf(arena, "%%bb.%d", i));
    for (int edges = g_rand_int_range(random, 0, most_edges); edges > 0; edges--)
      block_add_successor(block,
                          intern_printf(arena, "%%bb.%d", g_rand_int_range(random, 0, count)));
    if (i + 1 < count && g_rand_boolean(random))
      block_add_successor(block, intern_printf(arena, "%%bb.%d", i + 1));
  }
  return function;
}

// The blocks that the entry reaches without going through `avoided`.
static bool *reached_without(const Function *function, size_t avoided) {
  bool *reached = g_new0(bool, function_length(function));
  reached[0] = avoided != 0;
  for (size_t round = 0; round < function_length(function); round++)
    for (size_t i = 0; i < function_length(function); i++)
      for (size_t j = 0; reached[i] && j < function_at(function, i)->successors.count; j++) {
        const Block *next =
            function_block(function, block_successor(function_at(function, i), j)->label);
        reached[next->position] |= next->position != avoided;
      }
  return reached;
}

static void agrees_with_the_definition(G_GNUC_UNUSED void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Arena *arena = arena_new();
  for (int graph = 0; graph < 500; graph++) {
    g_autoptr(Function) function = random_graph(random, arena);
    g_autoptr(Cfg) cfg = cfg_new(function);
    g_autoptr(Dominators) tree = dominators_new(cfg);
    g_autofree bool *reachable = reached_without(function, NO_BLOCK);
    for (size_t upper = 0; upper < cfg->count; upper++) {
      assert_int_equal(cfg_reaches(cfg, upper), reachable[upper]);
      g_autofree bool *bypassed = reached_without(function, upper);
      for (size_t lower = 0; lower < cfg->count; lower++) {
        bool expected = reachable[lower] && !bypassed[lower];
        assert_int_equal(dominates(tree, upper, lower), expected);
        if (expected && upper != lower)
          assert_true(dominates(tree, upper, tree->immediate[lower]));
      }
    }
  }
  arena_unref(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_the_definition)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
