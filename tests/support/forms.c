#include "support/forms.h"

#include "mir/analysis/liveness.h"
#include "mir/model/side_tables.h"
#include "mir/model/target.h"

static size_t count_lost_properties(const Function *function) {
  static const char *const KEYS[] = {"legalized", "regBankSelected", "selected",
                                     "tracksRegLiveness"};
  size_t count = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
    count += !node_is_true(function->fields, KEYS[i]);
  return count;
}

static size_t count_empty_objects(const Function *function) {
  size_t count = 0;
  for (size_t kind = 0; kind < OBJECT_TABLE_COUNT; kind++) {
    const Node *table = object_table_node(function, &OBJECT_TABLES[kind]);
    for (size_t i = 0; kind != OBJECTS_CONSTANTS && i < node_count(table); i++) {
      const Node *entry = table->children[i];
      count += !node_get(entry, "size") && node_count(node_get(entry, "blocks")) == 0 &&
               !phrase_is(node_value(entry, "type"), "variable-sized");
    }
  }
  return count;
}

static size_t count_undefined_reads(const Function *function) {
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autoptr(DefUse) def_use = def_use_new(function);
  g_autoptr(Liveness) liveness = liveness_new(function, cfg);
  for (size_t i = 0; i < def_use->count; i++)
    for (const Site *site = def_use->registers[i].first; site; site = site->next)
      if (read_is_undefined(liveness, &def_use->registers[i], site))
        return 1;
  return 0;
}

static bool provides(const Block *block, const Phrase *name) {
  bool provided = false;
  for (size_t i = 0; i < block->live_ins.count; i++)
    provided |= registers_may_alias(block_live_in(block, i)->name, name);
  for (size_t i = 0; i < block_length(block); i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      provided |= operand_is_def(operand) && operand_is_physical(operand) &&
                  registers_may_alias(operand->value, name);
    }
  return provided;
}

static size_t count_live_ins_from_nowhere(const Function *function) {
  for (size_t i = 0; function_tracks_liveness(function) && i < function_length(function); i++) {
    const Block *from = function_at(function, i);
    for (size_t j = 0; j < from->successors.count; j++) {
      const Block *to = function_block(function, block_successor(from, j)->label);
      for (size_t k = 0; !block_is_pad(to) && k < to->live_ins.count; k++)
        if (!register_is_reserved(function, block_live_in(to, k)->name) &&
            !provides(from, block_live_in(to, k)->name))
          return 1;
    }
  }
  return 0;
}

static size_t count_wide_implicit_defs(const Function *function) {
  size_t count = 0;
  FOR_EACH_INSTRUCTION (function, block, i)
    if (block_at(block, i)->kind == INSTRUCTION_IMPLICIT_DEF)
      for (size_t j = 1; j < block_at(block, i)->count; j++)
        count += operand_is_def(&block_at(block, i)->operands[j]);
  return count;
}

static bool may_carry(const Instruction *instruction) {
  return phrase_in(instruction->opcode, "KILL BUNDLE") || instruction_is_nop(instruction) ||
         instruction_is_return(instruction) ||
         (instruction->count > 0 && phrase_is(instruction->operands[0].value, "&\"\""));
}

static size_t count_riders(const Function *function) {
  size_t count = 0;
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; !may_carry(block_at(block, i)) && j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      count += operand_is_virtual(operand) && (operand->flags & REGISTER_IMPLICIT);
    }
  return count;
}

static size_t count_own_undef_reads(const Function *function) {
  size_t count = 0;
  FOR_EACH_INSTRUCTION (function, block, i) {
    const Instruction *instruction = block_at(block, i);
    for (size_t def = 0; def < instruction->def_count; def++)
      for (size_t j = instruction->def_count; j < instruction->count; j++) {
        const Operand *operand = &instruction->operands[j];
        count += operand->value == instruction->operands[def].value && operand_is_use(operand) &&
                 (operand->flags & REGISTER_UNDEF);
      }
  }
  return count;
}

static const struct {
  size_t (*count)(const Function *function);
  const char *flaw;
} FLAWS[] = {
    {count_lost_properties, "a true property is dropped"},
    {count_empty_objects, "a stack object has no size, or a jump table no entry"},
    {count_undefined_reads, "a read has neither a definition nor undef"},
    {count_live_ins_from_nowhere, "a predecessor has no value for a live-in"},
    {count_wide_implicit_defs, "an IMPLICIT_DEF defines several registers"},
    {count_riders, "a real instruction carries a register that it does not need"},
    {count_own_undef_reads, "an instruction reads its own result as undef"},
};

const char *find_new_flaw(const Module *source, const Module *result) {
  for (size_t i = 0, j = 0; i < module_length(result); i++) {
    while (module_at(source, j)->id != module_at(result, i)->id)
      j++;
    for (size_t k = 0; module_at(source, j) != module_at(result, i) && k < G_N_ELEMENTS(FLAWS); k++)
      if (FLAWS[k].count(module_at(result, i)) > FLAWS[k].count(module_at(source, j)))
        return FLAWS[k].flaw;
  }
  return NULL;
}
