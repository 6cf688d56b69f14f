// Passes whose items are loops, tries and handlers.
#include "mir/analysis/regions.h"
#include "mir/analysis/pins.h"
#include "mir/edit/blocks.h"
#include "mir/edit/edges.h"
#include "mir/edit/instructions.h"
#include "mir/passes/passes.h"

// A smaller region is left to the block passes, which need no more runs for it.
enum { FEWEST_BLOCKS = 3 };

typedef bool (*RegionFilter)(const Regions *regions, size_t region);

static int deeper_first(const void *left, const void *right, void *data) {
  const Region *regions = data;
  size_t a = regions[*(const size_t *)left].depth;
  size_t b = regions[*(const size_t *)right].depth;
  return (a < b) - (a > b);
}

// Flags the chosen regions. The search starts from the last item, so the outermost come last.
static bool *choose_regions(Edit *edit, const Regions *regions, RegionFilter is_target) {
  g_autofree bool *pinned = find_pinned_blocks(edit->module, edit->function);
  g_autofree bool *held = g_new0(bool, regions->count + 1);
  for (size_t i = 1; i < function_length(edit->function); i++)
    for (size_t region = regions->innermost[i]; pinned[i] && region != NO_REGION && !held[region];
         region = regions->at[region].parent)
      held[region] = true;
  g_autoptr(GArray) items = g_array_new(false, false, sizeof(size_t));
  for (size_t i = 0; i < regions->count; i++)
    if (!held[i] && is_target(regions, i))
      g_array_append_val(items, i);
  g_array_sort_with_data(items, deeper_first, regions->at);
  bool *chosen = g_new0(bool, regions->count + 1);
  for (size_t i = 0; i < items->len; i++)
    chosen[g_array_index(items, size_t, i)] = choose(edit);
  return chosen;
}

static void mark_blocks(BlockList blocks, bool *flags) {
  for (size_t i = 0; i < blocks.count; i++)
    flags[blocks.at[i]] = true;
}

static bool is_large_construct(const Regions *regions, size_t region) {
  return regions->at[region].kind != REGION_HANDLER &&
         region_blocks(regions, region).count >= FEWEST_BLOCKS;
}

// A shared handler is in none of its tries, and goes when the last of them has gone.
void reduce_regions(Edit *edit) {
  g_autoptr(Regions) regions = regions_new(edit->function);
  g_autofree bool *chosen = choose_regions(edit, regions, is_large_construct);
  if (!edit->choice->changed)
    return;
  g_autofree bool *doomed = g_new0(bool, function_length(edit->function));
  for (size_t i = 0; i < regions->count; i = chosen[i] ? regions->at[i].end : i + 1)
    if (chosen[i])
      mark_blocks(region_blocks(regions, i), doomed);
  bypass_blocks(edit->function, doomed);
}

static void delete_invoke_labels(const Function *function, Block *block) {
  g_autofree size_t *partners = find_partners(block);
  g_autofree bool *doomed = g_new0(bool, block_length(block) + 1);
  for (size_t i = 0; i < block_length(block); i++)
    doomed[i] = block_at(block, i)->kind == INSTRUCTION_EH_LABEL && partners[i] != i;
  delete_instructions(function, block, doomed);
}

// The handlers are then unreachable, and the repair deletes them.
static void make_calls_plain(Function *function, const bool *dropped_pads) {
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    bool changed = false;
    bool still_unwinds = false;
    for (size_t j = 0; j < block->successors.count; j++) {
      const Block *to = successor_block(function, block, j);
      changed |= dropped_pads[to->position];
      still_unwinds |= block_is_pad(to) && !dropped_pads[to->position];
    }
    delete_edges_to(function, block, dropped_pads);
    if (changed && !still_unwinds)
      delete_invoke_labels(function, block);
  }
}

static bool is_handler(const Regions *regions, size_t region) {
  return regions->at[region].kind == REGION_HANDLER;
}

void reduce_handlers(Edit *edit) {
  g_autoptr(Regions) regions = regions_new(edit->function);
  g_autofree bool *chosen = choose_regions(edit, regions, is_handler);
  if (!edit->choice->changed)
    return;
  g_autofree bool *dropped_pads = g_new0(bool, function_length(edit->function));
  for (size_t i = 0; i < regions->count; i++)
    if (chosen[i])
      dropped_pads[regions->at[i].pad] = true;
  make_calls_plain(edit->function, dropped_pads);
}

static bool wraps_another(const Regions *regions, size_t region) {
  if (!is_large_construct(regions, region))
    return false;
  for (size_t i = region + 1; i < regions->at[region].end; i = regions->at[i].end)
    if (!is_handler(regions, i))
      return true;
  return false;
}

// The loop's body then runs once.
static void cut_back_edges(Function *function, const Cfg *cfg, const Regions *regions,
                           size_t loop) {
  const Region *region = &regions->at[loop];
  const Phrase *header = function_at(function, region->head)->label;
  BlockList from = cfg_predecessors(cfg, region->head);
  for (size_t i = 0; i < from.count; i++) {
    Block *latch = function_at(function, from.at[i]);
    if (!region_holds(regions, loop, regions->innermost[from.at[i]]) ||
        !block_has_successor(latch, header))
      continue;
    g_autoptr(GHashTable) redirectable = find_redirectable_edges(function, latch);
    bool goes_on = region->continuation != NO_BLOCK &&
                   !block_is_pad(function_at(function, region->head)) &&
                   g_hash_table_contains(redirectable, header);
    reroute_edge(function, latch, header,
                 goes_on ? function_at(function, region->continuation)->label : NULL);
  }
}

// What is nested in a chosen region stays; its own blocks go, with its back edges or its handler.
void reduce_by_unwrapping(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(Regions) regions = regions_new(function);
  g_autofree bool *chosen = choose_regions(edit, regions, wraps_another);
  if (!edit->choice->changed)
    return;
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autofree bool *doomed = g_new0(bool, cfg->count);
  g_autofree bool *dropped_pads = g_new0(bool, cfg->count);
  for (size_t i = 0; i < regions->count; i++) {
    if (!chosen[i])
      continue;
    mark_blocks(region_own_blocks(regions, i), doomed);
    if (regions->at[i].kind == REGION_LOOP)
      cut_back_edges(function, cfg, regions, i);
    else if (!regions->at[i].shared)
      dropped_pads[regions->at[i].pad] = true;
  }
  make_calls_plain(function, dropped_pads);
  bypass_blocks(function, doomed);
}
