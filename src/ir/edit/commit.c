#include "ir/edit/commit.h"

#include "ir/edit/flow_repair.h"
#include "ir/edit/keep_alive.h"
#include "ir/model/locals.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "text/patch.h"

typedef struct {
  IrFunction *function;
  IrRepair how;
  GHashTable *defined; // the set of the values and labels that exist now
} Mender;

static void find_defined(Mender *mender) {
  const IrFunction *function = mender->function;
  g_hash_table_remove_all(mender->defined);
  for (size_t i = 0; i < function->signature.parameters->len; i++)
    phrase_set_add(mender->defined, ir_parameter(&function->signature, i)->name);
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    phrase_set_add(mender->defined, block->label);
    phrase_set_add(mender->defined, ir_at(block, i)->name);
  }
}

static bool is_lost(const Mender *mender, const Phrase *value) {
  return g_hash_table_contains(mender->function->names, value) &&
         !g_hash_table_contains(mender->defined, value);
}

typedef const Phrase *Substitution(Mender *mender, const IrOperand *operand);

// False if `substitution` gives NULL.
static bool substitute(Mender *mender, Substitution *substitution) {
  IrFunction *function = mender->function;
  bool complete = true;
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const IrInstruction *instruction = ir_at(block, i);
    Patch patch = {.phrase = instruction->text};
    FOR_EACH_OPERAND (instruction, operand) {
      const Phrase *value =
          ir_is_local(operand->value) ? substitution(mender, operand) : operand->value;
      complete &= value != NULL;
      if (value && value != operand->value)
        patch_replace(&patch, operand->span, value);
    }
    ir_put(block, i,
           ir_with_text(function->module, instruction, patch_finish(function->arena, &patch)));
  }
  return complete;
}

// Among PHIs, the replacements may form a circle.
static const Phrase *replacement(Mender *mender, const IrOperand *operand) {
  return phrase_last_heir(mender->function->replacements, operand->value);
}

// Nothing can stand in for a token, or for the object of a lifetime marker.
static bool needs_what_is_lost(const Mender *mender, const IrInstruction *instruction) {
  const Phrase *callee = ir_callee(instruction);
  bool marker = instruction->opcode == IR_DEBUG_RECORD ||
                (callee && g_str_has_prefix(callee->text, "@llvm.lifetime."));
  FOR_EACH_OPERAND (instruction, operand)
    if (is_lost(mender, operand->value) &&
        (marker || (operand->type && !ir_is_storable(operand->type))))
      return true;
  return false;
}

// Gives whether any were deleted.
static bool delete_dependents(Mender *mender) {
  bool any = false;
  FOR_EACH_IR_INSTRUCTION (mender->function, block, i) {
    const IrInstruction *instruction = ir_at(block, i);
    if (!needs_what_is_lost(mender, instruction))
      continue;
    any = true;
    if (instruction->name)
      g_hash_table_remove(mender->defined, instruction->name);
    ir_put(block, i,
           ir_is_terminator(instruction) ? ir_statement(mender->function, "unreachable") : NULL);
  }
  return any;
}

static void settle(Mender *mender) {
  do {
    ir_repair_flow(mender->function);
    if (g_hash_table_size(mender->function->replacements) > 0)
      substitute(mender, replacement);
    find_defined(mender);
  } while (delete_dependents(mender));
}

static const Phrase *type_of_lost(const IrFunction *function, const Phrase *value) {
  const IrInstruction *definition = g_hash_table_lookup(function->definitions, value);
  return definition ? ir_result_type(function->index, definition) : NULL;
}

// Machine code can name a parameter as well as an instruction. False if one cannot be made.
static bool make_pinned_values_parameters(Mender *mender) {
  IrFunction *function = mender->function;
  const Phrase *name = function->signature.name;
  bool fixed =
      function->module->typed_pointers && (g_hash_table_contains(function->index->called, name) ||
                                           !ir_type_is_free(function->index, name));
  IrBody old = entity_body(ir_entity(function->module, function->position));
  for (size_t i = 0; i < old.count; i++) {
    const Phrase *value = old.lines[i]->name;
    if (!g_hash_table_contains(function->pinned, value) || !is_lost(mender, value))
      continue;
    IrParameter parameter = {type_of_lost(function, value), intern(function->arena, ""), value};
    if (fixed || !ir_is_storable(parameter.type))
      return false;
    g_array_append_val(function->signature.parameters, parameter);
    phrase_set_add(mender->defined, value);
  }
  return true;
}

static const Phrase *argument_for(Mender *mender, const Phrase *lost, const Phrase *type) {
  IrFunction *function = mender->function;
  bool distinct = mender->how.stand_in == STAND_IN_NEW_ARGUMENT && function->signature_is_free;
  const Phrase *argument = g_hash_table_lookup(function->replacements, lost);
  if (!argument && !distinct)
    argument = ir_find_argument(function, type);
  if (!argument)
    argument = ir_new_argument(function, type);
  if (argument)
    ir_replace_uses(function, lost, argument);
  return argument;
}

static const Phrase *stand_in(Mender *mender, const IrOperand *operand) {
  IrFunction *function = mender->function;
  if (!is_lost(mender, operand->value))
    return operand->value;
  const Phrase *type = operand->type ? operand->type : type_of_lost(function, operand->value);
  if (!type)
    return NULL;
  if (function->module->links)
    return ir_filler(function->module, type);
  const Phrase *constant = operand->role == IR_ROLE_DIVISOR ? ir_one(function->arena, type)
                                                            : ir_zero(function->arena, type);
  bool is_address = operand->role == IR_ROLE_ADDRESS || operand->role == IR_ROLE_CALLEE;
  if (mender->how.stand_in == STAND_IN_ZERO && constant && !is_address)
    return constant;
  const Phrase *argument = argument_for(mender, operand->value, type);
  if (argument)
    return argument;
  return constant ? constant : ir_filler(function->module, type);
}

static void drop_unused_parameters(IrFunction *function) {
  g_autoptr(GHashTable) uses = ir_find_uses(function);
  IrSignature *signature = &function->signature;
  unsigned kept = 0;
  for (size_t i = 0; i < signature->parameters->len; i++) {
    const Phrase *name = ir_parameter(signature, i)->name;
    if (g_hash_table_contains(uses, name) || !g_hash_table_contains(function->used, name))
      *ir_parameter(signature, kept++) = *ir_parameter(signature, i);
  }
  g_array_set_size(signature->parameters, kept);
}

bool ir_function_commit(IrFunction *function, IrRepair repair) {
  g_autoptr(GHashTable) defined = phrase_table_new();
  Mender mender = {function, repair, defined};
  settle(&mender);
  g_hash_table_remove_all(function->replacements);
  if (!make_pinned_values_parameters(&mender))
    return false;
  if (repair.slices) {
    ir_keep_alive(function, defined);
    find_defined(&mender);
  }
  if (!substitute(&mender, stand_in))
    return false;
  g_hash_table_remove_all(function->replacements);
  // Debug records may still name the parameters that go.
  if (repair.slices && function->signature_is_free) {
    drop_unused_parameters(function);
    settle(&mender);
  }
  ir_write_back(function);
  return true;
}
