#include "mir/edit/phis.h"

#include "mir/edit/instructions.h"

static bool has_same_predecessors(const Function *function, BlockList now, const Function *source,
                                  BlockList before) {
  for (size_t i = 0; now.count == before.count && i < now.count; i++)
    if (function_at(function, now.at[i])->label != function_at(source, before.at[i])->label)
      return false;
  return now.count == before.count;
}

static const Instruction *rebuild_phi(const Function *function, const Instruction *phi,
                                      BlockList predecessors) {
  g_autoptr(GHashTable) missing = phrase_table_new();
  for (size_t i = 0; i < predecessors.count; i++)
    phrase_set_add(missing, function_at(function, predecessors.at[i])->label);

  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
  g_autoptr(GArray) spare = g_array_new(false, false, sizeof(Operand));
  g_array_append_val(operands, phi->operands[0]);
  size_t end = 1;
  for (; end + 1 < phi->count && phi->operands[end + 1].kind == OPERAND_BLOCK; end += 2)
    if (g_hash_table_remove(missing, phi->operands[end + 1].value))
      g_array_append_vals(operands, &phi->operands[end], 2);
    else
      g_array_append_val(spare, phi->operands[end]);

  for (size_t i = 0, taken = 0; i < predecessors.count; i++) {
    const Phrase *label = function_at(function, predecessors.at[i])->label;
    if (!g_hash_table_contains(missing, label))
      continue;
    Operand input[2] = {phi->operands[1], {.kind = OPERAND_BLOCK, .value = label}};
    if (taken < spare->len)
      input[0] = g_array_index(spare, Operand, taken++);
    operand_clear_flags(&input[0], REGISTER_KILLED);
    g_array_append_vals(operands, input, 2);
  }
  g_array_append_vals(operands, &phi->operands[end], phi->count - (unsigned)end);
  return instruction_with_operands(phi, operands);
}

static bool names_missing_block(const Function *function, const Instruction *phi) {
  for (size_t i = 0; i < phi->count; i++)
    if (phi->operands[i].kind == OPERAND_BLOCK &&
        !function_block(function, operand_block(&phi->operands[i])))
      return true;
  return false;
}

void repair_phis(const Change *change) {
  Function *function = change->function;
  const Function *source = change->source;
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    const Block *before = function_block(source, block->label);
    BlockList predecessors = cfg_predecessors(change->cfg, i);
    bool same =
        before && has_same_predecessors(function, predecessors, source,
                                        cfg_predecessors(change->source_cfg, before->position));
    for (size_t j = block_length(block); j-- > 0;) {
      const Instruction *phi = block_at(block, j);
      if (phi->kind != INSTRUCTION_PHI || (same && !names_missing_block(function, phi)))
        continue;
      if (phi->count >= 3 && phi->def_count == 1 && phi->operands[1].kind == OPERAND_REGISTER)
        block_replace(block, j, rebuild_phi(function, phi, predecessors));
      // Only a malformed PHI can still do so.
      if (names_missing_block(function, block_at(block, j)))
        delete_instruction(function, block, j);
    }
  }
}
