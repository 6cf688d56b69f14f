#include "ir/edit/edges.h"
#include "ir/passes/passes.h"

// An invoke always returns somewhere, and a catchswitch keeps its first handler.
static bool can_cut(const IrInstruction *terminator, size_t index) {
  if (terminator->opcode == IR_INVOKE)
    return index + 1 == terminator->count;
  return terminator->opcode != IR_CATCHSWITCH || index > 1;
}

static void cut_edges(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  for (size_t i = 0, count = function->blocks->len; i < count; i++) {
    IrBlock *block = ir_block(function, i);
    const IrInstruction *terminator = ir_terminator(block);
    g_autofree IrBlock **targets = g_new0(IrBlock *, terminator->count + 1);
    for (size_t j = 0; j < terminator->count; j++) {
      targets[j] = ir_successor(function, &terminator->operands[j]);
      if (targets[j] && can_cut(terminator, j) && choose(edit))
        targets[j] = NULL;
    }
    ir_retarget(function, block, targets);
    // A return is defined behaviour, and a resume needs the personality.
    bool abnormal = terminator->opcode == IR_RESUME || terminator->opcode == IR_UNREACHABLE;
    if (abnormal && !function->has_funclets && choose(edit))
      ir_set_terminator(function, block, ir_exit(function));
  }
}

void ir_reduce_edges(IrEdit *edit) {
  ir_edit_functions(edit, cut_edges, NULL, (IrRepair){0});
}
