// Passes that delete instructions. They differ in what happens to the values round the gap.
#include "ir/edit/keep_alive.h"
#include "ir/passes/passes.h"

// The stores that keep values alive are no items, but go with their values. So the items before a
// deleted one are the same afterwards, as the search expects.
static void slice(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  g_autoptr(GHashTable) deleted = phrase_table_new();
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const IrInstruction *instruction = ir_at(block, i);
    if (ir_only_keeps_alive(function, instruction)
            ? g_hash_table_contains(deleted, instruction->operands[0].value)
            : ir_can_delete(function, instruction) && choose(edit)) {
      phrase_set_add(deleted, instruction->name);
      ir_put(block, i, NULL);
    }
  }
}

// What is left of the function does the same work as before, on values that it cannot see through.
// So an instruction that fails by itself goes on failing, and bisection finds it.
void ir_reduce_by_slicing(IrEdit *edit) {
  ir_edit_functions(edit, slice, NULL, (IrRepair){STAND_IN_NEW_ARGUMENT, .slices = true});
}

static void delete_stores(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  FOR_EACH_IR_INSTRUCTION (function, block, i)
    if (ir_only_keeps_alive(function, ir_at(block, i)) && choose(edit))
      ir_put(block, i, NULL);
}

// A value that cannot be returned is stored again, and that candidate is never tested.
void ir_reduce_by_returning(IrEdit *edit) {
  ir_edit_functions(edit, delete_stores, NULL, (IrRepair){STAND_IN_NEW_ARGUMENT, .slices = true});
}

static void delete_instructions(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const IrInstruction *instruction = ir_at(block, i);
    size_t ways = g_hash_table_contains(function->used, instruction->name) ? 2 : 1;
    if (ir_can_delete(function, instruction) && edit->choice->alternative < ways && choose(edit))
      ir_put(block, i, NULL);
  }
}

void ir_reduce_instructions(IrEdit *edit) {
  IrRepair repair = {.stand_in =
                         edit->choice->alternative == 0 ? STAND_IN_OLD_ARGUMENT : STAND_IN_ZERO};
  ir_edit_functions(edit, delete_instructions, NULL, repair);
}

static void delete_chunks(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  enum { CHUNK = 16, FEWEST_VALUES = 3 * CHUNK };
  if (g_hash_table_size(function->definitions) < FEWEST_VALUES)
    return;
  size_t met = 0;
  bool chosen = false;
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    if (!ir_can_delete(function, ir_at(block, i)))
      continue;
    if (met++ % CHUNK == 0)
      chosen = choose(edit);
    if (chosen)
      ir_put(block, i, NULL);
  }
}

// On a target that fails on much, the arguments and stores of a large slice bring failures of their
// own. This pass adds next to nothing, and leaves the slicing a small function.
void ir_reduce_chunks(IrEdit *edit) {
  ir_edit_functions(edit, delete_chunks, NULL, (IrRepair){0});
}
