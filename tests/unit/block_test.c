// Functions and their clones share storage. These tests check that no edit shows through.
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "support/runs.h"

enum { BLOCKS = 300, TRIALS = 200 };

static Module *chain(void) {
  g_autoptr(GString) text = g_string_new("name: f\nlist: [ a, b ]\nbody: |\n");
  for (int i = 0; i < BLOCKS; i++)
    g_string_append_printf(text,
                           "  bb.%d:\n    successors: %%bb.%d(1)\n    liveins: $r0:1, $r1\n"
                           "    %%%d:c = A 1\n    B 2\n    C 3\n",
                           i, (i + 1) % BLOCKS, i);
  g_autoptr(GBytes) bytes = text_bytes(text->str);
  Module *module = module_parse("", bytes, NULL);
  assert_non_null(module);
  return module;
}

static size_t below(GRand *random, size_t end) {
  return (size_t)g_rand_int_range(random, 0, (int)end);
}

static void edit_at_random(GRand *random, Function *function) {
  Block *block = function_at(function, below(random, 4));
  const Phrase *number = intern_printf(function->arena, "%u", g_rand_int(random));
  switch (below(random, 8)) {
  case 0:
    block_edit(block, below(random, block_length(block)))->flags = number;
    break;
  case 1:
    block_insert(block, 1, instruction_ref(block_at(block, 0)));
    break;
  case 2:
    block_replace(block, 0, instruction_new(number, NULL, 0, 0));
    break;
  case 3:
    block_edit_successor(block, 0)->probability = number;
    break;
  case 4:
    block_append_successor(block, (Successor){block->label, number, false});
    break;
  case 5:
    block_edit_live_in(block, 0)->lanes = number;
    break;
  case 6: {
    const Node *entry = node_get(function->fields, "list")->children[0];
    function->fields = node_replace(function->arena, function->fields, entry,
                                    node_with_value(function->arena, entry, number));
    break;
  }
  default:
    block_remove_live_in(block, 0);
    block_append_live_in(block, (LiveIn){intern(function->arena, "$r2"), number});
  }
}

static void editing_a_clone_leaves_its_source_alone(G_GNUC_UNUSED void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(Module) source = chain();
  for (int i = 0; i < TRIALS; i++) {
    g_autoptr(GBytes) before = module_print(source);
    g_autoptr(Module) clone = module_clone(source);
    edit_at_random(random, module_edit(clone, 0));
    g_autoptr(GBytes) after = module_print(source);
    g_autoptr(GBytes) edited = module_print(clone);
    assert_true(g_bytes_equal(before, after));
    assert_false(g_bytes_equal(before, edited));

    // The clone outlives its source, and is the next one.
    module_unref(source);
    source = g_steal_pointer(&clone);
    g_autoptr(GBytes) alone = module_print(source);
    assert_true(g_bytes_equal(edited, alone));
  }
}

static void insertions_land_before_the_instructions_they_name(G_GNUC_UNUSED void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  g_autoptr(Module) module = chain();
  Function *function = module_edit(module, 0);
  for (size_t trial = 0; trial < TRIALS; trial++) {
    Block *block = function_at(function, trial / 2);
    g_autoptr(GArray) insertions = g_array_new(false, false, sizeof(Insertion));
    g_autoptr(GPtrArray) expected = g_ptr_array_new();
    for (size_t i = 0; i <= block_length(block); i++) {
      for (size_t left = below(random, 3); left > 0; left--) {
        Instruction *added = instruction_new(intern(function->arena, "D"), NULL, 0, 0);
        g_array_append_vals(insertions, &(Insertion){i, added}, 1);
        g_ptr_array_add(expected, added);
      }
      if (i < block_length(block))
        g_ptr_array_add(expected, (void *)block_at(block, i));
    }
    block_insert_all(block, insertions);
    assert_int_equal(block_length(block), expected->len);
    for (size_t i = 0; i < expected->len; i++)
      assert_ptr_equal(block_at(block, i), expected->pdata[i]);
  }
}

static void labels_find_their_blocks_after_removal(G_GNUC_UNUSED void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(Module) module = chain();
  const Function *source = module_at(module, 0);
  g_autoptr(Function) clone = function_clone(source);
  bool removed[BLOCKS];
  for (size_t i = 0; i < BLOCKS; i++)
    removed[i] = g_rand_boolean(random);
  function_remove(clone, removed);
  for (size_t i = 0, kept = 0; i < BLOCKS; i++) {
    const Block *block = function_at(source, i);
    assert_ptr_equal(function_block(source, block->label), block);
    assert_ptr_equal(function_block(clone, block->label),
                     removed[i] ? NULL : function_at(clone, kept++));
  }
  assert_null(function_block(source, intern(module->arena, "%bb.1000")));
  assert_null(function_block(source, NULL));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(editing_a_clone_leaves_its_source_alone),
      cmocka_unit_test(insertions_land_before_the_instructions_they_name),
      cmocka_unit_test(labels_find_their_blocks_after_removal),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
