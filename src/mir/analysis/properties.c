#include "mir/analysis/properties.h"

static bool breaks(const Instruction *instruction, Property property, GHashTable *defined) {
  if (property == PROPERTY_NO_PHIS)
    return instruction->kind == INSTRUCTION_PHI;
  for (size_t i = 0; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    if (!operand_is_virtual(operand))
      continue;
    if (property == PROPERTY_NO_VIRTUAL_REGISTERS)
      return true;
    // To llc, defining a part of a register is not SSA either.
    if (operand_is_def(operand) &&
        (operand->subregister || !phrase_set_add(defined, operand->value)))
      return true;
  }
  return false;
}

uint32_t property_broken_at(const Function *function, Property property) {
  g_autoptr(GHashTable) defined = phrase_table_new();
  FOR_EACH_INSTRUCTION (function, block, i)
    if (breaks(block_at(block, i), property, defined))
      return block_at(block, i)->line ? block_at(block, i)->line : block->line;
  return 0;
}
