#include "mir/edit/repair.h"

#include "mir/analysis/cfg.h"
#include "mir/analysis/funclets.h"
#include "mir/analysis/pins.h"
#include "mir/analysis/properties.h"
#include "mir/edit/blocks.h"
#include "mir/edit/debug_values.h"
#include "mir/edit/jump_tables.h"
#include "mir/edit/live_ins.h"
#include "mir/edit/own_reads.h"
#include "mir/edit/phis.h"
#include "mir/edit/scope_repair.h"
#include "mir/edit/table_repair.h"
#include "mir/edit/virtual_registers.h"
#include "mir/model/flow.h"

// The verifier lets an unreachable block pass, but later passes crash on it for reasons of their
// own. Deleting one can delete a branch, and so make another unreachable. Returns the final graph.
static Cfg *delete_newly_unreachable(Function *function, const Function *source,
                                     const Cfg *source_cfg) {
  repair_scopes(function, source);
  for (;;) {
    g_autoptr(Cfg) cfg = cfg_new(function);
    g_autofree bool *doomed = g_new0(bool, cfg->count + 1);
    bool found = false;
    for (size_t i = 0; i < cfg->count; i++) {
      if (cfg_reaches(cfg, i))
        continue;
      const Block *before = function_block(source, function_at(function, i)->label);
      doomed[i] = !before || cfg_reaches(source_cfg, before->position);
      found |= doomed[i];
    }
    if (!found)
      return g_steal_pointer(&cfg);
    g_autoptr(Function) whole = function_clone(function);
    delete_blocks(function, doomed);
    repair_scopes(function, whole);
  }
}

static bool has_odd_entry(const Function *function, const Cfg *cfg) {
  return cfg->count > 0 &&
         (cfg_predecessors(cfg, 0).count > 0 || block_is_pad(function_at(function, 0)));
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

static bool add_jumps(Function *function, const Function *source) {
  const Instruction *last = NULL;
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    const Block *next = function_next(function, block);
    if (block->falls_to && (!next || block->falls_to != next->label)) {
      Instruction *jump = last ? instruction_copy(last) : jump_new(source, block->falls_to);
      if (!jump)
        return false;
      jump->operands[0].value = block->falls_to;
      last = jump;
      block_insert(block, block_length(block), jump);
    }
    block_find_fall_through(function, block);
    block->successors_written |= !block_successors_are_inferred(function, block);
  }
  return true;
}

// A pass of llc may require a property that the file leaves to be inferred, so those count too.
static bool keeps_properties(const Function *function, const Function *source) {
  for (Property i = 0; i < PROPERTY_COUNT; i++)
    if (!function_has(function, i) && function_has(source, i))
      return false;
  return true;
}

bool repair_function(Function *function, const Function *source, const Module *module,
                     LostReads lost_reads) {
  g_autoptr(Cfg) source_cfg = cfg_new(source);
  g_autoptr(Cfg) cfg = delete_newly_unreachable(function, source, source_cfg);
  const Change change = {function, source, cfg, source_cfg};
  if (!keeps_pins(function, source, module) ||
      (has_odd_entry(function, cfg) && !has_odd_entry(source, source_cfg)))
    return false;
  if (!funclets_are_apart(function) && funclets_are_apart(source))
    return false;
  if (!drop_emptied_jump_tables(function, source))
    return false;
  repair_phis(&change);
  if (!add_jumps(function, source))
    return false;
  repair_live_ins(&change);
  repair_virtual_registers(&change, lost_reads);
  repair_own_reads(function, source);
  repair_instruction_references(function, source);
  repair_tables(function, source);
  return keeps_properties(function, source);
}
