// Passes whose items are the ways out of a block.
#include "edit/edges.h"
#include "mir/side_tables.h"
#include "mir/target.h"
#include "passes/mir/passes.h"

void reduce_edges(Edit *edit) {
  Function *function = edit->function;
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    size_t count = block->successors.count;
    g_autofree Successor *successors =
        g_memdup2(block->successors.items, count * sizeof(Successor));
    for (size_t j = 0; j < count; j++)
      if (choose(edit))
        delete_edge(function, block, successors[j].label);
  }
}

// Unlike deleting the edge, this keeps the branch, which may be what the bug needs.
void reduce_by_redirection(Edit *edit) {
  Function *function = edit->function;
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t j = 0; j < block->successors.count; j++) {
      const Phrase *label = block_successor(block, j)->label;
      if (!block_is_pad(function_block(function, label)) &&
          edge_can_be_redirected(function, block, label))
        g_ptr_array_add(labels, (void *)label);
    }
    for (size_t j = 0; labels->len > 1 && j < labels->len; j++) {
      const Phrase *other = labels->pdata[j == 0];
      if (choose(edit) && block_has_successor(block, other))
        redirect_edge(function, block, labels->pdata[j], other);
    }
  }
}

// The last operand of a BR_TABLE is its default, and stays.
static void reduce_branch_table(Edit *edit, Block *block, size_t index) {
  const Instruction *branch = instruction_ref(block_at(block, index));
  g_autofree bool *removed = g_new0(bool, branch->count + 1);
  bool any = false;
  for (size_t i = 0; i + 1 < branch->count; i++)
    if (branch->operands[i].kind == OPERAND_BLOCK && branch->operands[i + 1].kind == OPERAND_BLOCK)
      any |= removed[i] = choose(edit);
  if (any)
    instruction_remove_operands(block_edit(block, index), removed);
  for (size_t i = 0; i < branch->count; i++)
    if (removed[i])
      drop_edge_if_untaken(edit->function, block, operand_block(&branch->operands[i]));
  instruction_unref(branch);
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
