// Passes that replace a value by another that the function already has.
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/passes/passes.h"

// What a PHI takes from one predecessor may not exist on the way from another.
static bool is_available(const IrFunction *function, const IrInstruction *user,
                         const Phrase *value) {
  if (phrase_in(value, "undef poison null") || value == user->name)
    return false;
  return user->opcode != IR_PHI || user->count == 2 ||
         !g_hash_table_contains(function->definitions, value);
}

static void forward_in_block(IrEdit *edit, IrFunction *function, IrBlock *block) {
  g_autoptr(GHashTable) latest = phrase_table_new(); // type -> the last value that has it
  for (size_t i = 0; i < block->instructions->len; i++) {
    const IrInstruction *instruction = ir_at(block, i);
    const Phrase *type = instruction->name ? ir_result_type(function->index, instruction) : NULL;
    if (!ir_is_storable(type) || !ir_can_delete(function, instruction))
      continue;
    Options options = {0};
    FOR_EACH_OPERAND (instruction, operand)
      if (operand->type == type && operand->role < IR_ROLE_CALLEE &&
          is_available(function, instruction, operand->value))
        options_add(&options, operand->value);
    if (instruction->opcode != IR_ALLOCA)
      options_add(&options, g_hash_table_lookup(latest, type));
    phrase_table_put(latest, type, instruction->name);
    bool used = g_hash_table_contains(function->used, instruction->name);
    const Phrase *heir = used ? ir_choose_option(edit, &options) : NULL;
    if (heir) {
      ir_replace_uses(function, instruction->name, heir);
      ir_put(block, i, NULL);
    }
  }
}

static void forward(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  for (size_t i = 0; i < function->blocks->len; i++)
    forward_in_block(edit, function, ir_block(function, i));
}

void ir_reduce_by_forwarding(IrEdit *edit) {
  ir_edit_functions(edit, forward, NULL, (IrRepair){0});
}

// Maps each type to the first parameter that has it, or to NULL.
static GHashTable *find_first_parameters(const IrFunction *function) {
  GHashTable *firsts = phrase_table_new();
  for (size_t i = 0; i < function->signature.parameters->len; i++) {
    const Phrase *type = ir_parameter(&function->signature, i)->type;
    if (!g_hash_table_contains(firsts, type))
      phrase_table_put(firsts, type, ir_find_argument(function, type));
  }
  return firsts;
}

// The set of the parameters that share an instruction with the first parameter of their type.
static GHashTable *find_companions(const IrFunction *function, GHashTable *firsts) {
  GHashTable *companions = phrase_table_new();
  g_autoptr(GHashTable) operands = phrase_table_new();
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    g_hash_table_remove_all(operands);
    FOR_EACH_OPERAND (ir_at(block, i), operand)
      phrase_set_add(operands, operand->value);
    FOR_EACH_OPERAND (ir_at(block, i), operand)
      if (operand->role < IR_ROLE_CALLEE &&
          g_hash_table_contains(operands, g_hash_table_lookup(firsts, operand->type)))
        phrase_set_add(companions, operand->value);
  }
  return companions;
}

// "sub %a, %a" would make a poor test, since the back end folds it once the bug is fixed.
static void reuse(IrEdit *edit, IrFunction *function, G_GNUC_UNUSED void *data) {
  g_autoptr(GHashTable) firsts = find_first_parameters(function);
  g_autoptr(GHashTable) companions = find_companions(function, firsts);
  for (size_t i = 0; function->signature_is_free && i < function->signature.parameters->len; i++) {
    const IrParameter *parameter = ir_parameter(&function->signature, i);
    const Phrase *first = g_hash_table_lookup(firsts, parameter->type);
    if (first && first != parameter->name && parameter->attributes->count == 0 &&
        g_hash_table_contains(function->used, parameter->name) &&
        !g_hash_table_contains(companions, parameter->name) && choose(edit))
      ir_replace_uses(function, parameter->name, first);
  }
}

void ir_reduce_by_reuse(IrEdit *edit) {
  ir_edit_functions(edit, reuse, NULL, (IrRepair){.slices = true});
}
