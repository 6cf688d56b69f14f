// Passes that make the blocks of a function fewer.
#include "ir/edit/edges.h"
#include "ir/passes/passes.h"

static bool can_flatten(const IrFunction *function) {
  FOR_EACH_IR_INSTRUCTION (function, block, i)
    if (block->pinned || word_is(ir_at(block, i)->text, 0, "musttail"))
      return false;
  return function->blocks->len > 1;
}

static void flatten(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  if (!can_flatten(function) || !choose(edit))
    return;
  g_autoptr(GPtrArray) order = ir_reverse_post_order(function, IR_NORMAL_EDGES);
  IrBlock *entry = ir_block(function, 0);
  const IrInstruction *ret = NULL;
  for (size_t i = 1; i < order->len; i++) {
    ret = ir_terminator(order->pdata[i])->opcode == IR_RET ? ir_terminator(order->pdata[i]) : ret;
    ir_absorb(function, entry, order->pdata[i]);
  }
  for (size_t i = 0; i < function->blocks->len; i++)
    ir_block(function, i)->stray = false;
  function->has_funclets = false;
  ir_set_terminator(function, entry, ret ? ret : ir_exit(function));
}

// Most failures need no control flow, and then this one candidate does the work of many.
void ir_reduce_by_flattening(IrEdit *edit) {
  ir_edit_functions(edit, flatten, NULL, (IrRepair){STAND_IN_NEW_ARGUMENT, .slices = true});
}

// Where an edge into a deleted block leads instead.
typedef struct {
  bool deleted;
  size_t rank;   // in reverse post-order
  IrBlock *heir; // NULL: the edge is cut
  IrBlock *last; // the deleted block from which the heir was reached
} Bypass;

// A way forward is better than a way back, which would cut off all that follows.
static bool is_better_heir(const Bypass *all, const Bypass *from, const IrBlock *heir) {
  if (!from->heir)
    return true;
  size_t rank = all[heir->position].rank;
  size_t best = all[from->heir->position].rank;
  return (rank > from->rank) == (best > from->rank) ? rank < best : rank > from->rank;
}

static void find_heir(const IrFunction *function, Bypass *all, IrBlock *block) {
  Bypass *bypass = &all[block->position];
  if (ir_block_is_pad(block) || ir_terminator(block)->opcode == IR_CATCHRET)
    return;
  FOR_EACH_OPERAND (ir_terminator(block), operand) {
    IrBlock *successor = ir_successor(function, operand);
    if (!successor || ir_block_is_pad(successor))
      continue;
    const Bypass *next = &all[successor->position];
    IrBlock *heir = next->deleted ? next->heir : successor;
    if (heir && is_better_heir(all, bypass, heir)) {
      bypass->last = next->deleted ? next->last : block;
      bypass->heir = heir;
    }
  }
}

static void lead_past_deleted(IrFunction *function, const Bypass *all, IrBlock *block) {
  const IrInstruction *terminator = ir_terminator(block);
  g_autofree IrBlock **targets = g_new0(IrBlock *, terminator->count + 1);
  for (size_t i = 0; i < terminator->count; i++) {
    targets[i] = ir_successor(function, &terminator->operands[i]);
    const Bypass *bypass = targets[i] ? &all[targets[i]->position] : NULL;
    if (bypass && bypass->deleted && (targets[i] = bypass->heir))
      ir_take_over_edge(function, block, bypass->heir, bypass->last);
  }
  ir_retarget(function, block, targets);
}

static bool has_handler(const IrFunction *function, const Bypass *all,
                        const IrInstruction *catchswitch) {
  FOR_EACH_OPERAND (catchswitch, operand)
    if (ir_successor(function, operand) &&
        !word_is(catchswitch->text, operand->start - 1, "unwind") &&
        !all[ir_successor(function, operand)->position].deleted)
      return true;
  return false;
}

static void delete_blocks(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  size_t count = function->blocks->len;
  g_autofree Bypass *all = g_new0(Bypass, count);
  for (size_t i = 1; i < count; i++) {
    all[i].deleted = !ir_block(function, i)->pinned && choose(edit);
    ir_block(function, i)->stray &= !all[i].deleted;
  }
  if (!edit->choice->changed)
    return;
  for (size_t i = 1; i < count; i++) {
    const IrInstruction *terminator = ir_terminator(ir_block(function, i));
    all[i].deleted |=
        terminator->opcode == IR_CATCHSWITCH && !has_handler(function, all, terminator);
  }
  g_autoptr(GPtrArray) order = ir_reverse_post_order(function, IR_ALL_EDGES);
  for (size_t i = 0; i < order->len; i++)
    all[((IrBlock *)order->pdata[i])->position].rank = i;
  for (size_t i = order->len; i-- > 0;)
    if (all[((IrBlock *)order->pdata[i])->position].deleted)
      find_heir(function, all, order->pdata[i]);
  for (size_t i = 0; i < count; i++)
    if (!all[i].deleted)
      lead_past_deleted(function, all, ir_block(function, i));
}

void ir_reduce_blocks(IrEdit *edit) {
  ir_edit_functions(edit, delete_blocks, NULL, (IrRepair){STAND_IN_NEW_ARGUMENT, .slices = true});
}

static bool only_jumps(const IrBlock *block) {
  return ir_terminator(block)->opcode == IR_BR && ir_terminator(block)->count == 1;
}

static void merge(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  g_autoptr(GPtrArray) predecessors = ir_predecessors(function);
  g_autoptr(GPtrArray) order = ir_reverse_post_order(function, IR_ALL_EDGES);
  // The block that has taken in each block's instructions.
  g_autofree IrBlock **hosts = g_new0(IrBlock *, function->blocks->len);
  g_autofree bool *jumps = g_new0(bool, function->blocks->len);
  for (size_t i = 0; i < order->len; i++) {
    IrBlock *block = order->pdata[i];
    const GPtrArray *from = predecessors->pdata[block->position];
    hosts[block->position] = block;
    jumps[block->position] = only_jumps(block);
    size_t only = from->len == 1 ? ((IrBlock *)from->pdata[0])->position : 0;
    if (i > 0 && from->len == 1 && jumps[only] && !block->pinned && choose(edit))
      ir_absorb(function, hosts[block->position] = hosts[only], block);
  }
}

void ir_reduce_by_merging(IrEdit *edit) {
  ir_edit_functions(edit, merge, NULL, (IrRepair){0});
}
