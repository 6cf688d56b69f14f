#include "ir/edit/edges.h"

#include "ir/model/locals.h"
#include "ir/model/syntax.h"
#include "text/patch.h"

void ir_take_over_edge(IrFunction *function, const IrBlock *block, const IrBlock *successor,
                       const IrBlock *former) {
  phrase_table_put(function->taken_over,
                   phrase_join(function->arena, block->label, successor->label), former->label);
}

const Phrase *ir_former_predecessor(const IrFunction *function, const Phrase *block,
                                    const Phrase *successor) {
  return g_hash_table_lookup(function->taken_over, phrase_join(function->arena, block, successor));
}

const IrInstruction *ir_exit(IrFunction *function) {
  const Phrase *result = function->signature.result;
  if (function->has_funclets || function->module->links)
    return ir_statement(function, "unreachable");
  if (phrase_is(result, "void"))
    return ir_statement(function, "ret void");
  return ir_statement(function, "ret %s %s", result->text, ir_new_value(function)->text);
}

// Branch weights count the edges.
static void drop_weights(Patch *patch) {
  ir_drop_attributes(patch, phrase_span(patch->phrase), "!prof");
}

static const IrInstruction *invoke_as_call(IrFunction *function, const IrInstruction *invoke) {
  const IrOperand *normal = &invoke->operands[invoke->count - 2];
  Patch patch = {.phrase = invoke->text};
  patch_replace_word(&patch, 0, intern(function->arena, "call"));
  patch_drop(&patch, (Span){normal->start - 1, normal[1].span.end});
  drop_weights(&patch);
  return ir_with_text(function->module, invoke, patch_finish(function->arena, &patch));
}

void ir_set_terminator(IrFunction *function, IrBlock *block, const IrInstruction *terminator) {
  const IrInstruction *old = ir_terminator(block);
  ir_put(block, block->instructions->len - 1,
         old->opcode == IR_INVOKE ? invoke_as_call(function, old) : NULL);
  g_ptr_array_add(block->instructions, (void *)terminator);
}

static const IrInstruction *jump(IrFunction *function, const IrInstruction *old,
                                 const IrBlock *target) {
  Span location = ir_find_attribute(old->text, phrase_span(old->text), "!dbg");
  return ir_statement(function, "br label %s%s%s", target->label->text,
                      location.start < location.end ? ", " : "",
                      phrase_slice(function->arena, old->text, location)->text);
}

typedef struct {
  IrFunction *function;
  const IrInstruction *old;
  IrBlock *const *targets;
  Patch patch;
  size_t kept;    // how many edges stay
  size_t last;    // the operand of the last of those
  bool diverging; // they do not all lead to one block
} Rerouting;

static void survey(Rerouting *rerouting) {
  for (size_t i = 0; i < rerouting->old->count; i++) {
    if (rerouting->old->operands[i].role != IR_ROLE_SUCCESSOR || !rerouting->targets[i])
      continue;
    rerouting->diverging |=
        rerouting->kept++ > 0 && rerouting->targets[i] != rerouting->targets[rerouting->last];
    rerouting->last = i;
  }
}

static void cut_switch_edge(Rerouting *rerouting, size_t index) {
  const IrOperand *operands = rerouting->old->operands;
  // The last case takes the place of the default.
  if (index == 1) {
    index = rerouting->last;
    patch_replace(&rerouting->patch, operands[1].span, rerouting->targets[index]->label);
  }
  patch_drop(&rerouting->patch, (Span){operands[index - 1].start, operands[index].span.end});
}

static void cut_edge(Rerouting *rerouting, size_t index) {
  IrFunction *function = rerouting->function;
  const IrOperand *operand = &rerouting->old->operands[index];
  Span whole = {operand->start, operand->span.end};
  if (word_is(rerouting->old->text, whole.start - 1, "unwind")) {
    patch_replace(&rerouting->patch, whole, intern(function->arena, "to caller"));
  } else if (rerouting->old->opcode == IR_INVOKE) {
    IrBlock *exit = ir_add_block(function);
    g_ptr_array_add(exit->instructions, (void *)ir_exit(function));
    patch_replace(&rerouting->patch, operand->span, exit->label);
  } else if (rerouting->old->opcode == IR_SWITCH && index > 0) {
    cut_switch_edge(rerouting, index);
  } else {
    patch_drop(&rerouting->patch, whole);
  }
}

static size_t count_edges(const IrInstruction *terminator) {
  size_t count = 0;
  FOR_EACH_OPERAND (terminator, operand)
    count += operand->role == IR_ROLE_SUCCESSOR;
  return count;
}

static const IrInstruction *with_new_edges(Rerouting *rerouting) {
  const IrInstruction *old = rerouting->old;
  if (rerouting->kept < count_edges(old))
    drop_weights(&rerouting->patch);
  for (size_t i = 0; i < old->count; i++) {
    const IrBlock *target = rerouting->targets[i];
    if (old->operands[i].role != IR_ROLE_SUCCESSOR)
      continue;
    if (!target)
      cut_edge(rerouting, i);
    else if (target->label != old->operands[i].value)
      patch_replace(&rerouting->patch, old->operands[i].span, target->label);
  }
  IrFunction *function = rerouting->function;
  return ir_with_text(function->module, old, patch_finish(function->arena, &rerouting->patch));
}

// Whether the terminator can no longer be of its kind, or need not be.
static bool becomes_plain(const Rerouting *rerouting) {
  const IrInstruction *old = rerouting->old;
  switch (old->opcode) {
  case IR_BR:
  case IR_SWITCH:
    return !rerouting->diverging;
  case IR_INVOKE:
    return !rerouting->targets[old->count - 1];
  case IR_CALLBR:
    return rerouting->kept < count_edges(old);
  case IR_CLEANUPRET:
    return false;
  default:
    return rerouting->kept == 0;
  }
}

static bool changes_anything(const IrInstruction *terminator, IrBlock *const *targets) {
  for (size_t i = 0; i < terminator->count; i++)
    if (terminator->operands[i].role == IR_ROLE_SUCCESSOR &&
        (!targets[i] || targets[i]->label != terminator->operands[i].value))
      return true;
  return false;
}

void ir_retarget(IrFunction *function, IrBlock *block, IrBlock *const *targets) {
  const IrInstruction *old = ir_terminator(block);
  if (!changes_anything(old, targets))
    return;
  Rerouting rerouting = {function, old, targets, .patch = {.phrase = old->text}};
  survey(&rerouting);
  if (!becomes_plain(&rerouting))
    ir_put(block, block->instructions->len - 1, with_new_edges(&rerouting));
  else if (rerouting.kept > 0)
    ir_set_terminator(function, block, jump(function, old, targets[rerouting.last]));
  else
    ir_set_terminator(function, block, ir_exit(function));
}

void ir_absorb(IrFunction *function, IrBlock *predecessor, IrBlock *block) {
  ir_set_terminator(function, predecessor, NULL);
  for (size_t i = 0; i < block->instructions->len; i++) {
    const IrInstruction *instruction = ir_at(block, i);
    if (instruction && instruction->opcode != IR_PHI)
      g_ptr_array_add(predecessor->instructions, (void *)instruction);
    else if (instruction && instruction->count == 2)
      ir_replace_uses(function, instruction->name, instruction->operands[0].value);
  }
  FOR_EACH_OPERAND (ir_terminator(block), operand)
    if (ir_successor(function, operand))
      ir_take_over_edge(function, predecessor, ir_successor(function, operand), block);
  g_ptr_array_set_size(block->instructions, 0);
  g_ptr_array_add(block->instructions, (void *)ir_statement(function, "unreachable"));
  block->stray = false;
}
