#include "edit/repair.h"

#include "analysis/cfg.h"
#include "analysis/funclets.h"
#include "analysis/pins.h"
#include "edit/blocks.h"
#include "edit/debug_values.h"
#include "edit/phis.h"
#include "edit/scope_repair.h"
#include "edit/table_repair.h"
#include "edit/virtual_registers.h"
#include "mir/flow.h"

// The verifier lets an unreachable block pass, but later passes crash on it for reasons of their
// own. Deleting one can delete a branch, and so make another unreachable.
static void delete_newly_unreachable(Function *function, const Function *source) {
  g_autoptr(Cfg) source_cfg = cfg_new(source);
  repair_scopes(function, source);
  for (bool found = true; found;) {
    g_autoptr(Cfg) cfg = cfg_new(function);
    g_autofree bool *doomed = g_new0(bool, cfg->count + 1);
    found = false;
    for (size_t i = 0; i < cfg->count; i++) {
      const Block *before = function_block(source, function_at(function, i)->label);
      doomed[i] = !cfg_reaches(cfg, i) && (!before || cfg_reaches(source_cfg, before->position));
      found |= doomed[i];
    }
    if (found) {
      g_autoptr(Function) whole = function_clone(function, NULL);
      delete_blocks(function, doomed);
      repair_scopes(function, whole);
    }
  }
}

static bool has_odd_entry(const Function *function) {
  if (function_length(function) == 0)
    return false;
  const Block *entry = function_at(function, 0);
  for (size_t i = 0; i < function_length(function); i++)
    if (block_has_successor(function_at(function, i), entry->label))
      return true;
  return block_is_pad(entry);
}

static bool keeps_pins(const Function *function, const Function *source, const Module *module) {
  if (function_length(function) == function_length(source))
    return true;
  g_autofree bool *pinned = find_pinned_blocks(module, source);
  for (size_t i = 0; i < function_length(source); i++)
    if (pinned[i] && !function_block(function, function_at(source, i)->label))
      return false;
  return true;
}

static const Instruction *find_jump(const Function *function) {
  FOR_EACH_INSTRUCTION (function, block, i)
    if (instruction_is_jump(block_at(block, i)))
      return block_at(block, i);
  return NULL;
}

// The model knows no opcodes, so a new jump is a copy of one that the function had.
static bool add_jumps(Function *function, const Function *source) {
  const Instruction *model = NULL;
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    const Block *next = function_next(function, block);
    if (block->falls_to && (!next || block->falls_to != next->label)) {
      model = model ? model : find_jump(source);
      if (!model)
        return false;
      size_t count = 1;
      while (count < model->count && model->operands[count].kind < OPERAND_ATTRIBUTE)
        count++;
      Instruction *jump = instruction_new(model->opcode, model->operands, count, 0);
      jump->operands[0].value = block->falls_to;
      block_insert(block, block_length(block), jump);
    }
    block_find_fall_through(function, block);
    block->successors_written |= !block_successors_are_inferred(function, block);
  }
  return true;
}

bool repair_function(Function *function, const Function *source, const Module *module,
                     LostReads lost_reads) {
  delete_newly_unreachable(function, source);
  if (!keeps_pins(function, source, module) || (has_odd_entry(function) && !has_odd_entry(source)))
    return false;
  if (!funclets_are_apart(function) && funclets_are_apart(source))
    return false;
  repair_phis(function, source);
  if (!add_jumps(function, source))
    return false;
  repair_virtual_registers(function, source, lost_reads);
  repair_instruction_references(function, source);
  repair_tables(function, source);
  return true;
}
