// What stands before a block's first instruction.
#include "mir/analysis/cfg.h"
#include "mir/edit/physical_registers.h"
#include "mir/model/flow.h"
#include "mir/passes/passes.h"
#include "text/patch.h"

static void reduce_attributes(Edit *edit, Block *block, bool reachable) {
  const Phrase *text = block->attributes;
  if (!text)
    return;
  Patch patch = {.phrase = text};
  g_autoptr(GArray) parts = phrase_split(text, phrase_span(text));
  for (size_t i = 0; i < parts->len; i++) {
    Span part = g_array_index(parts, Span, i);
    // A taken address may be all that leads to the block.
    bool way_in = !reachable && says_address_taken(text->words[part.start].atom);
    bool makes_pad = phrase_in(text->words[part.start].atom, "landing-pad ehfunclet-entry");
    if (!way_in && choose_as(edit, makes_pad ? ITEM_DOUBTFUL : ITEM_SPARE))
      patch_drop(&patch, part);
  }
  text = patch_finish(edit->function->arena, &patch);
  block->attributes = text->count ? text : NULL;
}

static void reduce_successors(Edit *edit, Block *block) {
  bool has_probabilities = false;
  for (size_t i = 0; i < block->successors.count; i++)
    has_probabilities |=
        block_successor(block, i)->probability || block_successor(block, i)->starts_line;
  bool drop_probabilities = has_probabilities && choose_as(edit, ITEM_SPARE);
  if (block->successors_written && block_successors_are_inferred(edit->function, block) &&
      choose_as(edit, ITEM_SPARE)) {
    block->successors_written = false;
    drop_probabilities = true;
  }
  for (size_t i = 0; drop_probabilities && i < block->successors.count; i++)
    *block_edit_successor(block, i) = (Successor){.label = block_successor(block, i)->label};
}

typedef struct {
  size_t block;
  const LiveIn *live_in;
} Need;

static void add_need(GHashTable *needed, GArray *pending, const Block *block, size_t index) {
  if (g_hash_table_add(needed, (void *)block_live_in(block, index)))
    g_array_append_vals(pending, &(Need){block->position, block_live_in(block, index)}, 1);
}

// The set of the live-ins whose value is read, in their block or a later one. These stay: a person
// would write a live-in, and not undef.
static GHashTable *find_needed_live_ins(const Function *function, const Cfg *cfg) {
  GHashTable *needed = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Need));
  for (size_t i = 0; function_tracks_liveness(function) && i < cfg->count; i++) {
    const Block *block = function_at(function, i);
    for (size_t j = 0; j < block->live_ins.count; j++)
      if (!register_is_reserved(function, block_live_in(block, j)->name) &&
          live_in_is_read(block, block_live_in(block, j)->name))
        add_need(needed, pending, block, j);
  }
  for (size_t i = 0; i < pending->len; i++) {
    Need need = g_array_index(pending, Need, i);
    BlockList from = cfg_predecessors(cfg, need.block);
    for (size_t j = 0; j < from.count; j++) {
      const Block *block = function_at(function, from.at[j]);
      for (size_t k = 0; k < block->live_ins.count; k++)
        if (block_live_in(block, k)->name == need.live_in->name &&
            live_in_passes_through(block, need.live_in->name))
          add_need(needed, pending, block, k);
    }
  }
  return needed;
}

static void reduce_live_ins(Edit *edit, Block *block, GHashTable *needed) {
  size_t count = block->live_ins.count;
  g_autofree bool *stays = g_new0(bool, count + 1);
  for (size_t i = 0; i < count; i++)
    stays[i] = g_hash_table_contains(needed, block_live_in(block, i));
  for (size_t i = 0, kept = 0; i < count; i++) {
    if (block_live_in(block, kept)->lanes && choose_as(edit, ITEM_SPARE))
      block_edit_live_in(block, kept)->lanes = NULL;
    if (!stays[i] && choose_as(edit, ITEM_SPARE))
      block_remove_live_in(block, kept);
    else
      kept++;
  }
}

void reduce_block_headers(Edit *edit) {
  g_autoptr(Cfg) cfg = cfg_new(edit->function);
  g_autoptr(GHashTable) needed = find_needed_live_ins(edit->function, cfg);
  // Like things go or stay together, so each kind is a run of items.
  for (size_t i = 0; i < cfg->count; i++)
    reduce_attributes(edit, function_at(edit->function, i), cfg_reaches(cfg, i));
  for (size_t i = 0; i < cfg->count; i++)
    reduce_live_ins(edit, function_at(edit->function, i), needed);
  for (size_t i = 0; i < cfg->count; i++)
    reduce_successors(edit, function_at(edit->function, i));
}
