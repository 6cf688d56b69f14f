#include "ir/edit/keep_alive.h"

#include "ir/model/syntax.h"
#include "ir/model/types.h"

typedef struct {
  IrFunction *function;
  GHashTable *defined;
  GHashTable *uses;
} Keeper;

// The type of the instruction's result if that has lost its last use; else NULL.
static const Phrase *orphan_type(const Keeper *keeper, const IrInstruction *instruction) {
  if (!instruction->name || ir_is_terminator(instruction) ||
      g_hash_table_contains(keeper->uses, instruction->name) ||
      !g_hash_table_contains(keeper->function->used, instruction->name))
    return NULL;
  const Phrase *type = ir_result_type(keeper->function->index, instruction);
  return ir_is_storable(type) ? type : NULL;
}

static IrBlock *find_only_return(const IrFunction *function) {
  IrBlock *found = NULL;
  for (size_t i = 0; i < function->blocks->len; i++) {
    if (ir_terminator(ir_block(function, i))->opcode != IR_RET)
      continue;
    if (found)
      return NULL;
    found = ir_block(function, i);
  }
  return found;
}

// A kernel or an interrupt handler returns nothing, and nor does a function with an sret parameter.
static bool can_return_a_value(const IrSignature *signature) {
  if (!phrase_is(signature->result, "void"))
    return true;
  for (size_t i = 0; i < signature->parameters->len; i++)
    if (ir_has_attribute(ir_parameter(signature, i)->attributes, "sret"))
      return false;
  return !ir_has_target_convention(signature->prefix) &&
         !ir_has_attribute(signature->suffix, "noreturn");
}

static void set_return(IrFunction *function, IrBlock *block, const Phrase *type,
                       const Phrase *value) {
  ir_signature_set_result(function->arena, &function->signature, type);
  ir_put(block, block->instructions->len - 1,
         ir_statement(function, "ret %s", phrase_join(function->arena, type, value)->text));
}

static void return_an_orphan(const Keeper *keeper) {
  IrFunction *function = keeper->function;
  IrBlock *block = function->signature_is_free ? find_only_return(function) : NULL;
  if (!block || !can_return_a_value(&function->signature))
    return;
  const IrInstruction *ret = ir_terminator(block);
  const Phrase *value = ret->count > 0 ? ret->operands[0].value : NULL;
  bool lost = ir_is_local(value) && !g_hash_table_contains(keeper->defined, value);
  if (!lost && g_hash_table_contains(function->definitions, value))
    return;
  for (size_t i = block->instructions->len; i-- > 0;) {
    const Phrase *type = orphan_type(keeper, ir_at(block, i));
    if (type) {
      phrase_set_add(keeper->uses, ir_at(block, i)->name);
      set_return(function, block, type, ir_at(block, i)->name);
      return;
    }
  }
  if (lost)
    set_return(function, block, intern(function->arena, "void"), intern(function->arena, ""));
}

// Volatile, so that all can go through one pointer. NULL if there is none to be had.
static const IrInstruction *store_of(IrFunction *function, const Phrase *type,
                                     const Phrase *value) {
  const Phrase *pointer = ir_pointer_to(function->module, type, intern(function->arena, ""));
  const Phrase *address = ir_find_argument(function, pointer);
  address = address ? address : ir_new_argument(function, pointer);
  if (!address)
    return NULL;
  return ir_statement(function, "store volatile %s %s, %s %s", type->text, value->text,
                      pointer->text, address->text);
}

static void store_orphans(const Keeper *keeper, IrBlock *block) {
  g_autoptr(GPtrArray) old = block->instructions;
  g_autoptr(GPtrArray) stores = g_ptr_array_new();
  block->instructions = g_ptr_array_new();
  for (size_t i = 0; i < old->len; i++) {
    const IrInstruction *instruction = old->pdata[i];
    if (instruction->opcode != IR_PHI && !ir_is_pad(instruction)) {
      g_ptr_array_extend(block->instructions, stores, NULL, NULL);
      g_ptr_array_set_size(stores, 0);
    }
    g_ptr_array_add(block->instructions, (void *)instruction);
    const Phrase *type = orphan_type(keeper, instruction);
    const IrInstruction *store = type ? store_of(keeper->function, type, instruction->name) : NULL;
    if (store)
      g_ptr_array_add(stores, (void *)store);
  }
}

void ir_keep_alive(IrFunction *function, GHashTable *defined) {
  g_autoptr(GHashTable) uses = ir_find_uses(function);
  Keeper keeper = {function, defined, uses};
  return_an_orphan(&keeper);
  for (size_t i = 0; i < function->blocks->len; i++)
    store_orphans(&keeper, ir_block(function, i));
}

bool ir_only_keeps_alive(const IrFunction *function, const IrInstruction *instruction) {
  if (instruction->opcode != IR_STORE || !word_is(instruction->text, 1, "volatile"))
    return false;
  const IrOperand *address = &instruction->operands[1];
  return address->span.end == instruction->text->count && ir_is_local(address->value) &&
         !g_hash_table_contains(function->definitions, address->value) &&
         g_hash_table_contains(function->definitions, instruction->operands[0].value);
}
