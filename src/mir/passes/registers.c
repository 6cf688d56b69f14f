// Passes that make one register do for another, so that the other's definition can go.
#include "mir/edit/instructions.h"
#include "mir/edit/virtual_registers.h"
#include "mir/model/flow.h"
#include "mir/passes/passes.h"

// The one virtual register that the instruction defines, if nothing else defines it and it is used.
static const Register *sole_result(const DefUse *def_use, const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  if (instruction->def_count != 1 || block_is_branch(block, index))
    return NULL;
  const Register *reg = def_use_find(def_use, instruction->operands[0].value);
  return reg && reg->def_count == 1 && reg->use_count > 0 ? reg : NULL;
}

static bool is_alike(const Register *first, const Register *second) {
  return first->register_class == second->register_class && first->type == second->type;
}

static bool has_result_in(const Instruction *instruction, void *registers) {
  return instruction->def_count == 1 &&
         g_hash_table_contains(registers, instruction->operands[0].value);
}

// `replaced` maps registers to those that take their place, and holds no cycle.
static void replace_registers(Function *function, const DefUse *def_use, GHashTable *replaced) {
  for (size_t i = 0; i < def_use->count; i++)
    if (g_hash_table_contains(replaced, def_use->registers[i].name))
      replace_uses(&def_use->registers[i], phrase_last_heir(replaced, def_use->registers[i].name));
  delete_instructions_if(function, has_result_in, replaced);
}

// Whether a physical register can stand in for it. That would need live-ins in another block. And
// before allocation, passes take the operands of real instructions to be virtual.
static bool is_only_copied_nearby(const Register *reg) {
  for (const Site *site = reg->first; site; site = site->next) {
    const Instruction *user = site_instruction(site);
    if (site->block != reg->def->block || site_operand(site)->subregister ||
        (user->kind != INSTRUCTION_COPY && user->kind != INSTRUCTION_DEBUG))
      return false;
  }
  return true;
}

// An operand of the result's class if there is one. Else one whose class may do too, which only the
// verifier knows, or the physical register that is copied.
static const Phrase *operand_to_forward(const DefUse *def_use, const Instruction *instruction,
                                        const Register *result) {
  const Phrase *fallback = NULL;
  for (size_t i = instruction->def_count; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    const Register *reg = def_use_find(def_use, operand->value);
    if (!operand_is_use(operand) || !operand_reads(operand) || operand->subregister ||
        reg == result)
      continue;
    if (reg && is_alike(reg, result))
      return operand->value;
    bool may_do =
        reg ? reg->type == result->type &&
                  (reg->type || classes_may_overlap(reg->register_class, result->register_class))
            : !result->type && instruction->kind == INSTRUCTION_COPY &&
                  is_only_copied_nearby(result);
    if (!fallback && may_do)
      fallback = operand->value;
  }
  return fallback;
}

// A chain of replacements must not close a cycle, nor carry a physical register further.
static bool may_replace(GHashTable *replaced, const Register *result, const Phrase *operand) {
  const Phrase *name = phrase_last_heir(replaced, operand);
  return name != result->name && (name->kind == TOKEN_LOCAL || is_only_copied_nearby(result));
}

void reduce_by_forwarding(Edit *edit) {
  g_autoptr(DefUse) def_use = def_use_new(edit->function);
  g_autoptr(GHashTable) replaced = phrase_table_new();
  FOR_EACH_INSTRUCTION (edit->function, block, i) {
    const Register *result = sole_result(def_use, block, i);
    const Phrase *operand = result ? operand_to_forward(def_use, block_at(block, i), result) : NULL;
    if (operand && choose(edit) && may_replace(replaced, result, operand))
      phrase_table_put(replaced, result->name, operand);
  }
  if (edit->choice->changed)
    replace_registers(edit->function, def_use, replaced);
}

static const Phrase *kind_of(Arena *arena, const Register *reg) {
  return intern_printf(arena, "%s(%s)", reg->register_class ? reg->register_class->text : "",
                       reg->type ? reg->type->text : "");
}

// Registers that are only ever undef can share one name.
static bool is_never_read(const Register *reg) {
  for (const Site *site = reg->first; site; site = site->next)
    if (site_reads(site) || operand_is_def(site_operand(site)))
      return false;
  return true;
}

void reduce_by_reuse(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(DefUse) def_use = def_use_new(function);
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autoptr(Dominators) dominators = dominators_new(cfg);
  g_autoptr(GHashTable) replaced = phrase_table_new();
  g_autoptr(GHashTable) first_undef = phrase_table_new(); // both by kind_of()
  g_autoptr(GHashTable) last_defined = phrase_table_new();
  for (size_t i = 0; i < def_use->count; i++) {
    const Register *reg = &def_use->registers[i];
    const Phrase *kind = kind_of(function->arena, reg);
    const Register *earlier = g_hash_table_lookup(reg->def ? last_defined : first_undef, kind);
    bool replaceable = earlier && is_never_read(reg);
    if (earlier && reg->def)
      replaceable = sole_result(def_use, reg->def->block, reg->def->index) == reg &&
                    site_dominates(dominators, earlier->def,
                                   (Point){reg->def->block->position, reg->def->index});
    if (replaceable && choose(edit))
      phrase_table_put(replaced, reg->name, earlier->name);
    if (!earlier && is_never_read(reg))
      phrase_table_put(first_undef, kind, reg);
    if (reg->def)
      phrase_table_put(last_defined, kind, reg);
  }
  if (edit->choice->changed)
    replace_registers(function, def_use, replaced);
}
