// What stands before a block's first instruction.
#include "analysis/cfg.h"
#include "edit/physical_registers.h"
#include "mir/flow.h"
#include "passes/mir/passes.h"

static void reduce_attributes(Edit *edit, Block *block, bool reachable) {
  const Phrase *text = block->attributes;
  if (!text)
    return;
  g_autofree bool *dropped = g_new0(bool, text->count);
  g_autoptr(GArray) parts = phrase_split(text, phrase_span(text));
  for (size_t i = 0; i < parts->len; i++) {
    Span part = g_array_index(parts, Span, i);
    // A taken address may be all that leads to the block.
    bool way_in = !reachable && says_address_taken(text->words[part.start].atom);
    if (!way_in && choose(edit))
      span_mark(part, dropped);
  }
  text = phrase_without(edit->function->arena, text, dropped);
  block->attributes = text->count ? text : NULL;
}

static void reduce_successors(Edit *edit, Block *block) {
  bool has_probabilities = false;
  for (size_t i = 0; i < block->successors.count; i++)
    has_probabilities |=
        block_successor(block, i)->probability || block_successor(block, i)->starts_line;
  bool drop_probabilities = has_probabilities && choose(edit);
  if (block->successors_written && block_successors_are_inferred(edit->function, block) &&
      choose(edit)) {
    block->successors_written = false;
    drop_probabilities = true;
  }
  for (size_t i = 0; drop_probabilities && i < block->successors.count; i++)
    *block_edit_successor(block, i) = (Successor){.label = block_successor(block, i)->label};
}

static void reduce_live_ins(Edit *edit, Block *block) {
  // WebAssembly lists two reserved registers, which need no definition.
  bool tracked = function_tracks_liveness(edit->function);
  for (size_t i = 0; i < block->live_ins.count;) {
    const Phrase *name = block_live_in(block, i)->name;
    if (block_live_in(block, i)->lanes && choose(edit))
      block_edit_live_in(block, i)->lanes = NULL;
    if (!choose(edit)) {
      i++;
      continue;
    }
    block_remove_live_in(block, i);
    if (tracked && !phrase_in(name, "$arguments $value_stack"))
      forget_live_in(block, name);
  }
}

void reduce_block_headers(Edit *edit) {
  g_autoptr(Cfg) cfg = cfg_new(edit->function);
  // Like things go or stay together, so each kind is a run of items.
  for (size_t i = 0; i < cfg->count; i++)
    reduce_attributes(edit, function_at(edit->function, i), cfg_reaches(cfg, i));
  for (size_t i = 0; i < cfg->count; i++)
    reduce_live_ins(edit, function_at(edit->function, i));
  for (size_t i = 0; i < cfg->count; i++)
    reduce_successors(edit, function_at(edit->function, i));
}
