// Passes whose items are whole blocks.
#include "mir/edit/blocks.h"
#include "mir/analysis/cfg.h"
#include "mir/analysis/pins.h"
#include "mir/analysis/properties.h"
#include "mir/analysis/scopes.h"
#include "mir/edit/edges.h"
#include "mir/edit/entry.h"
#include "mir/passes/passes.h"

void reduce_by_bypass(Edit *edit) {
  size_t count = function_length(edit->function);
  g_autofree bool *pinned = find_pinned_blocks(edit->module, edit->function);
  g_autofree bool *doomed = g_new0(bool, count + 1);
  // The entry block is emptied rather than deleted, so it is an item even if it is pinned.
  for (size_t i = 0; count > 1 && i < count; i++)
    doomed[i] = (i == 0 || !pinned[i]) && choose(edit);
  if (edit->choice->changed)
    bypass_blocks(edit->function, doomed);
}

static bool can_merge_upwards(const Function *function, const Cfg *cfg, size_t block) {
  BlockList from = cfg_predecessors(cfg, block);
  return from.count == 1 && cfg_reaches(cfg, block) &&
         can_merge_blocks(function, function_at(function, from.at[0]),
                          function_at(function, block));
}

void reduce_by_merging(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autofree bool *pinned = find_pinned_blocks(edit->module, function);
  g_autofree bool *merged = g_new0(bool, cfg->count + 1);
  for (size_t i = 1; i < cfg->count; i++)
    merged[i] = !pinned[i] && can_merge_upwards(function, cfg, i) && choose(edit);
  if (edit->choice->changed)
    merge_blocks(function, merged);
}

// For a bug that needs two instructions which lie on different paths. A joined block loses its
// predecessors, so this pass runs only on functions without PHIs.
void reduce_by_joining(Edit *edit) {
  Function *function = edit->function;
  if (!function_has(function, PROPERTY_NO_PHIS))
    return;
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autofree bool *pinned = find_pinned_blocks(edit->module, function);
  g_autofree bool *joined = g_new0(bool, cfg->count + 1);
  for (size_t i = 1; i < cfg->count; i++) {
    const Block *block = function_at(function, i);
    joined[i] = !pinned[i] && !block_is_pad(block) && block_length(block) > 0 &&
                block_length(function_at(function, i - 1)) > 0 && cfg_reaches(cfg, i - 1) &&
                choose(edit);
  }
  if (!edit->choice->changed)
    return;
  for (size_t i = 0; i < cfg->count; i++) {
    delete_edges_to(function, function_at(function, i), joined);
    if (joined[i + 1])
      set_only_successor(function, function_at(function, i), function_at(function, i + 1)->label);
  }
  merge_blocks(function, joined);
}

// A dispatch that was the head of a loop may now be reached only from the loop's end. It then takes
// the place of the branches there.
static void merge_former_heads(Edit *edit, const bool *heads) {
  Function *function = edit->function;
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autofree bool *pinned = find_pinned_blocks(edit->module, function);
  g_autofree bool *merged = g_new0(bool, cfg->count + 1);
  for (size_t i = 1; i < cfg->count; i++) {
    BlockList from = cfg_predecessors(cfg, i);
    const Block *head = function_at(function, i);
    if (!heads[i] || pinned[i] || from.count != 1 || !cfg_reaches(cfg, i) || block_is_pad(head))
      continue;
    set_only_successor(function, function_at(function, from.at[0]), head->label);
    merged[i] = can_merge_upwards(function, cfg, i);
  }
  merge_blocks(function, merged);
}

// The chosen block becomes the first that does real work.
void reduce_entry(Edit *edit) {
  Function *function = edit->function;
  g_autofree bool *users = g_new0(bool, function_length(function) + 1);
  const Block *first = NULL;
  for (size_t i = 2; i < function_length(function); i++) {
    const Block *block = function_at(function, i);
    if (!block_is_pad(block) && choose(edit))
      first = block;
  }
  if (!first)
    return;
  span_mark((Span){first->position, function_length(function)}, users);
  g_autofree bool *heads = g_new0(bool, function_length(function));
  const Block *entry = function_at(function, 0);
  for (size_t i = 0; i < entry->successors.count; i++)
    heads[successor_block(function, entry, i)->position] = true;
  heads[first->position] = false;
  skip_entry(function, first->label, users);
  // The scope markers of WebAssembly must keep their order.
  if (!has_scopes(function))
    merge_former_heads(edit, heads);
}
