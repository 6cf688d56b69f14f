#include "mir/edit/spread.h"

#include "mir/edit/instructions.h"
#include "mir/edit/neutral.h"
#include "mir/model/flow.h"

static bool is_carried(const Operand *operand) {
  return operand_is_virtual(operand) && (operand->flags & REGISTER_IMPLICIT);
}

static bool is_crowded(const Instruction *instruction) {
  size_t count = 0;
  for (size_t i = 0; i < instruction->count; i++)
    count += is_carried(&instruction->operands[i]);
  return count > 1 && instruction_is_carrier(instruction);
}

// Reads go before the instruction, and results after it.
static void spread(Block *block, size_t index, const Instruction *neutral, GArray *placements) {
  const Instruction *instruction = block_at(block, index);
  g_autofree bool *moved = g_new0(bool, instruction->count);
  for (size_t i = 0; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    moved[i] = is_carried(operand);
    if (!moved[i])
      continue;
    size_t place = operand_is_def(operand) ? index + 1 : block_place_before(block, index);
    Placement placement = {block->position, {place, instruction_with_one_more(neutral, *operand)}};
    g_array_append_val(placements, placement);
  }
  instruction_remove_operands(block_edit(block, index), moved);
}

bool spread_carried_registers(Function *function) {
  g_autoptr(Instruction) neutral = neutral_new(function);
  g_autoptr(GArray) placements = g_array_new(false, false, sizeof(Placement));
  FOR_EACH_INSTRUCTION (function, block, i)
    if (is_crowded(block_at(block, i)) && !is_in_bundle(block, i))
      spread(block, i, neutral, placements);
  bool changed = placements->len > 0;
  insert_instructions(function, placements);
  return changed;
}
