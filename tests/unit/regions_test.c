// The forest of regions against its definition on random graphs, and on graphs too deep for
// recursion.
#include "mir/analysis/regions.h"
#include "mir/model/parse.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { GRAPHS = 2000, MOST_BLOCKS = 14, LONG_CHAIN = 100000 };

static GString *start_function(void) {
  return g_string_new("name: f\nbody: |\n");
}

static void add_block(GString *text, int number, bool pad, int first, int second) {
  g_string_append_printf(text, "  bb.%d%s:\n    successors:", number, pad ? " (landing-pad)" : "");
  if (first >= 0)
    g_string_append_printf(text, " %%bb.%d", first);
  if (first >= 0 && second >= 0 && second != first)
    g_string_append_printf(text, ", %%bb.%d", second);
  g_string_append(text, "\n    NOOP\n");
}

static Module *finish_function(GString *text) {
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  Module *module = module_parse("graph.mir", bytes, NULL);
  assert_non_null(module);
  return module;
}

static Module *random_graph(GRand *random) {
  GString *text = start_function();
  int count = g_rand_int_range(random, 2, MOST_BLOCKS);
  for (int i = 0; i < count; i++) {
    bool pad = g_rand_int_range(random, 0, 4) == 0;
    int first = g_rand_boolean(random) ? (i + 1) % count : g_rand_int_range(random, -1, count);
    add_block(text, i, pad, first, g_rand_int_range(random, -1, count));
  }
  return finish_function(text);
}

static bool holds_block(const Regions *regions, size_t region, size_t block) {
  return region_holds(regions, region, regions->innermost[block]);
}

static void check_region(const Cfg *cfg, const Dominators *tree, const Regions *regions,
                         size_t index) {
  const Region *region = &regions->at[index];
  assert_true(holds_block(regions, index, region->head));
  assert_true(region->continuation == NO_BLOCK ||
              !holds_block(regions, index, region->continuation));
  size_t members = 0;
  for (size_t block = 0; block < cfg->count; block++) {
    bool inside = holds_block(regions, index, block);
    members += inside;
    assert_true(!inside || dominates(tree, region->head, block));
    if (region->kind == REGION_HANDLER)
      assert_int_equal(inside, dominates(tree, region->pad, block));
    BlockList to = cfg_successors(cfg, block);
    for (size_t i = 0; cfg_reaches(cfg, block) && !inside && i < to.count; i++) {
      assert_true(to.at[i] == region->head || !holds_block(regions, index, to.at[i]));
      if (region->kind == REGION_LOOP && to.at[i] == region->head)
        assert_false(dominates(tree, region->head, block));
      if (region->kind == REGION_TRY && to.at[i] == region->pad && to.at[i] != region->head)
        assert_false(dominates(tree, region->top_invoke, block) &&
                     !dominates(tree, region->pad, block));
    }
  }
  assert_int_equal(region_blocks(regions, index).count, members);
}

static void test_random_graphs(G_GNUC_UNUSED void **state) {
  size_t seen[REGION_HANDLER + 1] = {0};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < GRAPHS; i++) {
    g_autoptr(Module) module = random_graph(random);
    g_autoptr(Cfg) cfg = cfg_new(module_at(module, 0));
    g_autoptr(Dominators) tree = dominators_new(cfg);
    g_autoptr(Regions) regions = regions_new(module_at(module, 0));
    for (size_t j = 0; j < regions->count; j++) {
      check_region(cfg, tree, regions, j);
      seen[regions->at[j].kind]++;
    }
  }
  for (size_t kind = 0; kind < G_N_ELEMENTS(seen); kind++)
    assert_true(seen[kind] > GRAPHS / 10);
}

// Each pad is an invoke that unwinds to the next, so every region is inside the one before.
static void test_long_chain_of_pads(G_GNUC_UNUSED void **state) {
  GString *text = start_function();
  for (int i = 0; i < LONG_CHAIN; i++)
    add_block(text, i, i > 0, i + 1 < LONG_CHAIN ? i + 1 : -1, -1);
  g_autoptr(Module) module = finish_function(text);
  g_autoptr(Regions) regions = regions_new(module_at(module, 0));
  assert_int_equal(regions->count, 2 * (LONG_CHAIN - 1));
  assert_int_equal(regions->at[regions->count - 1].depth, regions->count - 1);
}

static void test_deep_nest_of_loops(G_GNUC_UNUSED void **state) {
  GString *text = start_function();
  for (int i = 0; i < LONG_CHAIN; i++)
    add_block(text, i, false, i + 1, i >= LONG_CHAIN / 2 ? LONG_CHAIN - 1 - i : -1);
  add_block(text, LONG_CHAIN, false, -1, -1);
  g_autoptr(Module) module = finish_function(text);
  g_autoptr(Regions) regions = regions_new(module_at(module, 0));
  assert_int_equal(regions->count, LONG_CHAIN / 2);
  assert_int_equal(region_blocks(regions, 0).count, LONG_CHAIN);
  assert_int_equal(region_blocks(regions, regions->count - 1).count, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_random_graphs),
      cmocka_unit_test(test_long_chain_of_pads),
      cmocka_unit_test(test_deep_nest_of_loops),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
