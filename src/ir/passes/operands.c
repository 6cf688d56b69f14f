// Makes constant operands plainer.
#include "ir/model/locals.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

#include <string.h>

static bool is_number(const Phrase *value) {
  return value->count > 0 && (g_ascii_isdigit(*value->text) || strchr("+-", *value->text) ||
                              phrase_in(value, "true false"));
}

// A number or a global that an intrinsic takes may select what it does, and another may then fail
// for a reason of its own.
static bool must_stay(const IrInstruction *instruction, const IrOperand *operand) {
  if (operand->role >= IR_ROLE_CALLEE || ir_is_local(operand->value) ||
      !ir_is_storable(operand->type) || instruction->opcode == IR_ALLOCA ||
      ir_calls_inline_assembly(instruction))
    return true;
  if (instruction->opcode == IR_GETELEMENTPTR)
    return operand > instruction->operands + 1 && word_in(operand->type, 0, "i32 <");
  return operand->role == IR_ROLE_ARGUMENT && ir_is_reserved(ir_callee(instruction)) &&
         (is_number(operand->value) || operand->value->kind == TOKEN_GLOBAL);
}

static const Phrase *with_poison(Arena *arena, const Phrase *value) {
  Patch patch = {.phrase = value};
  for (size_t i = 0; i < value->count; i++)
    if (word_is(value, i, "undef"))
      patch_replace_word(&patch, i, intern(arena, "poison"));
  return patch_finish(arena, &patch);
}

// `argument` stands for a new argument.
static Options list_options(const IrFunction *function, const IrOperand *operand,
                            const Phrase *argument) {
  Arena *arena = function->arena;
  const Phrase *zero = ir_zero(arena, operand->type);
  const Phrase *one = ir_one(arena, operand->type);
  const Phrase *value = operand->value;
  bool undefined = phrase_in(value, "undef poison");
  Options options = {0};
  if (!is_number(value) &&
      (function->signature_is_free || ir_find_argument(function, operand->type)))
    options_add(&options, argument);
  if (operand->role < IR_ROLE_ADDRESS && zero && (undefined || zero->length < value->length))
    options_add(&options, zero);
  if (one && value != zero && (undefined || one->length < value->length))
    options_add(&options, one);
  if (with_poison(arena, value) != value)
    options_add(&options, with_poison(arena, value));
  return options;
}

static void simplify(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  const Phrase *argument = intern(function->arena, "%");
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const IrInstruction *instruction = ir_at(block, i);
    Patch patch = {.phrase = instruction->text};
    // The entries of a PHI for one predecessor must agree, so equal ones are one item.
    g_autoptr(GHashTable) decided = instruction->opcode == IR_PHI ? phrase_table_new() : NULL;
    FOR_EACH_OPERAND (instruction, operand) {
      if (must_stay(instruction, operand))
        continue;
      void *value = NULL;
      if (!decided || !g_hash_table_lookup_extended(decided, operand->value, NULL, &value)) {
        Options options = list_options(function, operand, argument);
        const Phrase *chosen = ir_choose_option(edit, &options);
        value = (void *)(chosen == argument ? ir_new_value(function) : chosen);
      }
      if (decided)
        phrase_table_put(decided, operand->value, value);
      if (value)
        patch_replace(&patch, operand->span, value);
    }
    ir_put(block, i,
           ir_with_text(function->module, instruction, patch_finish(function->arena, &patch)));
  }
}

void ir_reduce_operands(IrEdit *edit) {
  ir_edit_functions(edit, simplify, NULL, (IrRepair){.stand_in = STAND_IN_NEW_ARGUMENT});
}
