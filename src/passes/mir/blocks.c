// Passes whose items are whole blocks.
#include "edit/blocks.h"
#include "analysis/cfg.h"
#include "analysis/pins.h"
#include "edit/edges.h"
#include "edit/entry.h"
#include "passes/mir/passes.h"

// Flags the chosen blocks among those from `first` on that are not pinned.
static bool *choose_blocks(Edit *edit, size_t first) {
  size_t count = function_length(edit->function);
  g_autofree bool *pinned = find_pinned_blocks(edit->module, edit->function);
  bool *chosen = g_new0(bool, count + 1);
  for (size_t i = first; count > 1 && i < count; i++)
    chosen[i] = (i == 0 || !pinned[i]) && choose(edit);
  return chosen;
}

void reduce_by_bypass(Edit *edit) {
  g_autofree bool *doomed = choose_blocks(edit, 0);
  if (chose_any(edit))
    bypass_blocks(edit->function, doomed);
}

void reduce_blocks(Edit *edit) {
  g_autofree bool *doomed = choose_blocks(edit, 1);
  if (chose_any(edit))
    delete_blocks(edit->function, doomed);
}

void reduce_by_merging(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autofree bool *pinned = find_pinned_blocks(edit->module, function);
  g_autofree bool *merged = g_new0(bool, cfg->count + 1);
  for (size_t i = 1; i < cfg->count; i++) {
    BlockList from = cfg_predecessors(cfg, i);
    merged[i] =
        from.count == 1 && !pinned[i] && cfg_reaches(cfg, i) &&
        can_merge_blocks(function, function_at(function, from.at[0]), function_at(function, i)) &&
        choose(edit);
  }
  if (chose_any(edit))
    merge_blocks(function, merged);
}

// For instructions that are needed in one order but lie on different paths. The block loses its
// other predecessors, so it can have no PHIs.
void reduce_by_joining(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autofree bool *pinned = find_pinned_blocks(edit->module, function);
  g_autofree bool *joined = g_new0(bool, cfg->count + 1);
  for (size_t i = 1; i < cfg->count; i++) {
    const Block *block = function_at(function, i);
    joined[i] = !pinned[i] && !block_is_pad(block) && block_length(block) > 0 &&
                block_length(function_at(function, i - 1)) > 0 && cfg_reaches(cfg, i - 1) &&
                choose(edit);
  }
  if (!chose_any(edit))
    return;
  for (size_t i = 0; i < cfg->count; i++) {
    delete_edges_to(function, function_at(function, i), joined);
    if (joined[i + 1])
      set_only_successor(function, function_at(function, i), function_at(function, i + 1)->label);
  }
  merge_blocks(function, joined);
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
  skip_entry(function, first->label, users);
}
