// Passes whose items are the ways out of a block.
#include "mir/edit/edges.h"
#include "mir/model/side_tables.h"
#include "mir/model/target.h"
#include "mir/passes/passes.h"

void reduce_edges(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(GHashTable) routes = phrase_table_new();
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    g_hash_table_remove_all(routes);
    for (size_t j = 0; j < block->successors.count; j++)
      if (choose(edit))
        phrase_table_put(routes, block_successor(block, j)->label, NULL);
    reroute_edges(function, block, routes);
  }
}

// The chosen edges go to the first successor that is not chosen, or to the last if all are.
static void redirect_within(Edit *edit, Block *block) {
  Function *function = edit->function;
  g_autoptr(GHashTable) redirectable = find_redirectable_edges(function, block);
  g_autoptr(GPtrArray) labels = g_ptr_array_new();
  for (size_t i = 0; i < block->successors.count; i++) {
    const Phrase *label = block_successor(block, i)->label;
    if (!block_is_pad(function_block(function, label)) &&
        g_hash_table_contains(redirectable, label))
      g_ptr_array_add(labels, (void *)label);
  }
  g_autoptr(GPtrArray) chosen = g_ptr_array_new();
  const Phrase *kept = NULL;
  for (size_t i = 0; labels->len > 1 && i < labels->len; i++)
    if (choose(edit))
      g_ptr_array_add(chosen, labels->pdata[i]);
    else if (!kept)
      kept = labels->pdata[i];
  if (!kept && chosen->len > 0)
    kept = g_ptr_array_steal_index(chosen, chosen->len - 1);
  g_autoptr(GHashTable) routes = phrase_table_new();
  for (size_t i = 0; i < chosen->len; i++)
    phrase_table_put(routes, chosen->pdata[i], kept);
  reroute_edges(function, block, routes);
}

// Unlike deleting the edge, this keeps the branch, which may be what the bug needs.
void reduce_by_redirection(Edit *edit) {
  for (size_t i = 0; i < function_length(edit->function); i++)
    if (function_at(edit->function, i)->successors.count > 1)
      redirect_within(edit, function_at(edit->function, i));
}

// The last operand of a BR_TABLE is its default, and stays.
static void reduce_branch_table(Edit *edit, Block *block, size_t index) {
  const Instruction *branch = block_at(block, index);
  g_autofree bool *removed = g_new0(bool, branch->count + 1);
  g_autoptr(GHashTable) labels = phrase_table_new();
  for (size_t i = 0; i + 1 < branch->count; i++) {
    removed[i] = branch->operands[i].kind == OPERAND_BLOCK &&
                 branch->operands[i + 1].kind == OPERAND_BLOCK && choose(edit);
    if (removed[i])
      phrase_set_add(labels, operand_block(&branch->operands[i]));
  }
  if (g_hash_table_size(labels) > 0)
    instruction_remove_operands(block_edit(block, index), removed);
  drop_untaken_edges(edit->function, block, labels);
}

static void reduce_jump_table(Edit *edit, const Node *blocks) {
  Function *function = edit->function;
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  for (size_t i = 0; i < node_count(blocks); i++)
    if (blocks->count == 1 || !choose(edit))
      g_ptr_array_add(kept, (void *)blocks->children[i]);
  if (kept->len == node_count(blocks))
    return;
  if (kept->len == 0)
    g_ptr_array_add(kept, (void *)blocks->children[0]);
  set_jump_table(function, blocks, kept);
}

void reduce_dispatch(Edit *edit) {
  FOR_EACH_INSTRUCTION (edit->function, block, i)
    if (instruction_is_branch_table(block_at(block, i)))
      reduce_branch_table(edit, block, i);
  const Node *tables = node_get(function_table(edit->function, TABLE_JUMPS), "entries");
  for (size_t i = 0; i < node_count(tables); i++)
    reduce_jump_table(edit, node_get(tables->children[i], "blocks"));
}
