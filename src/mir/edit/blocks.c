#include "mir/edit/blocks.h"

#include "mir/analysis/cfg.h"
#include "mir/analysis/pins.h"
#include "mir/edit/edges.h"
#include "mir/edit/entry.h"
#include "mir/edit/physical_registers.h"
#include "mir/edit/table_repair.h"
#include "mir/model/flow.h"

static bool names_doomed(const Function *function, GHashTable *addressable,
                         const Instruction *instruction, const bool *doomed) {
  for (size_t i = 0; instruction->kind != INSTRUCTION_PHI && i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    const Block *named = function_block(function, operand_block(operand));
    if (operand->value->kinds & KIND(TOKEN_IR_BLOCK))
      for (size_t word = 0; !named && word < operand->value->count; word++)
        named = addressed_block(function, addressable, operand->value, word);
    if (named && doomed[named->position])
      return true;
  }
  return false;
}

void delete_blocks(Function *function, const bool *doomed) {
  g_assert(!doomed[0]);
  g_autoptr(GHashTable) addressable = find_addressable_blocks(function);
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    if (doomed[i])
      continue;
    delete_edges_to(function, block, doomed);
    g_autofree bool *namers = g_new0(bool, block_length(block) + 1);
    for (size_t j = 0; j < block_length(block); j++)
      namers[j] = names_doomed(function, addressable, block_at(block, j), doomed);
    delete_with_edges(function, block, namers);
  }
  remove_blocks_from_tables(function, doomed);
  function_remove(function, doomed);
}

// Each edge into the doomed blocks is led on to an exit: a block that stays, which they lead to. An
// exit that nothing else reaches is preferred, so that few blocks become unreachable.
typedef struct {
  Function *function;
  const Cfg *cfg;
  const bool *doomed;
  bool *reached;    // blocks that stay and are known to be reachable
  GArray *frontier; // reached blocks whose edges have not been followed
  GArray *detours;  // of Detour: edges into doomed blocks
  // For ordinary edges and for unwinding, by doomed block.
  size_t *known_exit[2];
  bool *exhausted[2]; // all its exits are reached, and `known_exit` is one of them
  size_t *visited_by;
} Bypass;

typedef struct {
  size_t from;
  size_t to;
} Detour;

static void reach(Bypass *bypass, size_t start) {
  bypass->reached[start] = true;
  g_array_append_val(bypass->frontier, start);
  while (bypass->frontier->len > 0) {
    size_t block = g_array_index(bypass->frontier, size_t, bypass->frontier->len - 1);
    g_array_set_size(bypass->frontier, bypass->frontier->len - 1);
    BlockList successors = cfg_successors(bypass->cfg, block);
    for (size_t i = 0; i < successors.count; i++) {
      size_t next = successors.at[i];
      if (bypass->doomed[next]) {
        g_array_append_vals(bypass->detours, &(Detour){block, next}, 1);
      } else if (!bypass->reached[next]) {
        bypass->reached[next] = true;
        g_array_append_val(bypass->frontier, next);
      }
    }
  }
}

// Searches breadth first from the doomed block `start`. `search` tells this search from others.
static size_t find_exit(Bypass *bypass, size_t start, size_t search) {
  bool unwinding = block_is_pad(function_at(bypass->function, start)) && start > 0;
  g_autoptr(GArray) queue = g_array_new(false, false, sizeof(size_t));
  g_array_append_val(queue, start);
  bypass->visited_by[start] = search;
  size_t exit = NO_BLOCK;
  for (size_t head = 0; head < queue->len; head++) {
    size_t block = g_array_index(queue, size_t, head);
    if (bypass->exhausted[unwinding][block]) {
      exit = exit == NO_BLOCK ? bypass->known_exit[unwinding][block] : exit;
      continue;
    }
    BlockList successors = cfg_successors(bypass->cfg, block);
    // Only its return may leave a funclet, so no edge may be led past the block that has it.
    bool stops = !unwinding && block_funclet_return(function_at(bypass->function, block));
    for (size_t i = 0; !stops && i < successors.count; i++) {
      size_t next = successors.at[i];
      bool pad = block_is_pad(function_at(bypass->function, next));
      if (next == 0 || bypass->visited_by[next] == search || (pad && !unwinding))
        continue;
      bypass->visited_by[next] = search;
      if (bypass->doomed[next])
        g_array_append_val(queue, next);
      else if (pad == unwinding && !bypass->reached[next])
        return next;
      else if (pad == unwinding && exit == NO_BLOCK)
        exit = next;
    }
  }
  for (size_t i = 0; i < queue->len; i++) {
    size_t block = g_array_index(queue, size_t, i);
    if (!bypass->exhausted[unwinding][block])
      bypass->known_exit[unwinding][block] = exit;
    bypass->exhausted[unwinding][block] = true;
  }
  return exit;
}

// Takes the detours from `first` on that start in the same block. Returns where the next block's
// begin.
static size_t take_detours_of_block(Bypass *bypass, size_t first) {
  Function *function = bypass->function;
  Block *from = function_at(function, g_array_index(bypass->detours, Detour, first).from);
  g_autoptr(GHashTable) redirectable = find_redirectable_edges(function, from);
  g_autoptr(GHashTable) routes = phrase_table_new();
  size_t i = first;
  for (; i < bypass->detours->len; i++) {
    Detour detour = g_array_index(bypass->detours, Detour, i);
    if (detour.from != from->position)
      break;
    const Phrase *to = function_at(function, detour.to)->label;
    size_t exit =
        g_hash_table_contains(redirectable, to) ? find_exit(bypass, detour.to, i) : NO_BLOCK;
    if (exit == NO_BLOCK)
      continue;
    phrase_table_put(routes, to, function_at(function, exit)->label);
    if (!bypass->reached[exit])
      reach(bypass, exit);
  }
  reroute_edges(function, from, routes);
  return i;
}

void bypass_blocks(Function *function, const bool *doomed) {
  size_t count = function_length(function);
  g_autoptr(Cfg) cfg = cfg_new(function);
  g_autofree bool *flags = g_new0(bool, 3 * count);
  g_autofree size_t *blocks = no_blocks(3 * count);
  g_autoptr(GArray) frontier = g_array_new(false, false, sizeof(size_t));
  g_autoptr(GArray) detours = g_array_new(false, false, sizeof(Detour));
  Bypass bypass = {function,
                   cfg,
                   doomed,
                   flags,
                   frontier,
                   detours,
                   {blocks, blocks + count},
                   {flags + count, flags + 2 * count},
                   blocks + 2 * count};
  size_t first = doomed[0] ? find_exit(&bypass, 0, NO_BLOCK - 1) : 0;
  if (first != NO_BLOCK)
    reach(&bypass, first);
  for (size_t i = 0; i < detours->len;)
    i = take_detours_of_block(&bypass, i);

  g_autofree bool *deleted = g_memdup2(doomed, count * sizeof(bool));
  deleted[0] = false;
  if (doomed[0])
    skip_entry(function, first == NO_BLOCK ? NULL : function_at(function, first)->label,
               bypass.reached);
  delete_blocks(function, deleted);
}

// The Itanium landing pad that the block unwinds to, or NULL. It can have only one.
static const Block *itanium_pad(const Function *function, const Block *block) {
  for (size_t i = 0; i < block->successors.count; i++) {
    const Block *successor = successor_block(function, block, i);
    if (block_is_pad(successor) && !block_has_attribute(successor, "ehscope-entry") &&
        !block_has_attribute(successor, "ehfunclet-entry"))
      return successor;
  }
  return NULL;
}

bool can_merge_blocks(const Function *function, const Block *into, const Block *block) {
  if (block == into || block->position == 0 || block_is_pad(block))
    return false;
  // The merged block can keep the edges to pads, but no other branch out of its middle.
  if (!block_goes_only_to(function, into, block->label) ||
      block_default_successor(into) != block->label)
    return false;
  const Block *first_pad = itanium_pad(function, into);
  const Block *second_pad = itanium_pad(function, block);
  return !first_pad || !second_pad || first_pad == second_pad;
}

// With one predecessor, a PHI is a copy.
static const Instruction *phi_as_copy(Arena *arena, const Instruction *phi) {
  return instruction_new(intern(arena, "COPY"), phi->operands, MIN(phi->count, 2), phi->def_count);
}

// `live_to` maps each register to the index up to which it is known to be live in `into`, so that
// no instruction is searched twice for it.
static void append_block(Function *function, Block *into, const Block *block, GHashTable *live_to) {
  for (size_t i = 0; i < block->live_ins.count; i++) {
    LiveIn live_in = *block_live_in(block, i);
    keep_live_out(into, live_in, GPOINTER_TO_SIZE(g_hash_table_lookup(live_to, live_in.name)));
    phrase_table_put(live_to, live_in.name, GSIZE_TO_POINTER(block_length(into)));
  }
  for (size_t i = 0; i < block_length(block); i++) {
    const Instruction *instruction = block_at(block, i);
    block_insert(into, block_length(into),
                 instruction->kind == INSTRUCTION_PHI ? phi_as_copy(function->arena, instruction)
                                                      : instruction_ref(instruction));
  }
  // Only pads are left of the successors of `into`, so only they can be there twice.
  for (size_t i = 0; i < block->successors.count; i++) {
    const Successor *successor = block_successor(block, i);
    if (!block_is_pad(function_block(function, successor->label)) ||
        !block_has_successor(into, successor->label))
      block_append_successor(into, *successor);
  }
  into->falls_to = block->falls_to;
  into->successors_written = block->successors_written;
}

static void rename_phi_inputs(Function *function, GHashTable *renaming) {
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; block_at(block, i)->kind == INSTRUCTION_PHI && j < block_at(block, i)->count;
         j++) {
      const Phrase *heir = g_hash_table_lookup(renaming, block_at(block, i)->operands[j].value);
      if (heir)
        block_edit(block, i)->operands[j].value = heir;
    }
}

// If the block goes on to one that is waiting to be merged, this deletes the block's terminators
// and returns that one.
static Block *open_end(Function *function, Block *block, bool *waiting) {
  Block *next = function_block(function, block_default_successor(block));
  if (!next || !waiting[next->position])
    return NULL;
  waiting[next->position] = false;
  set_only_successor(function, block, NULL);
  return next;
}

void merge_blocks(Function *function, const bool *merged) {
  g_autoptr(GHashTable) heirs = phrase_table_new();
  g_autoptr(GHashTable) live_to = phrase_table_new();
  g_autofree bool *waiting = g_memdup2(merged, function_length(function) * sizeof(bool));
  g_autofree bool *gone = g_new0(bool, function_length(function));
  for (size_t i = 0; i < function_length(function); i++) {
    Block *into = function_at(function, i);
    g_hash_table_remove_all(live_to);
    // Each block is opened before it is appended, so that the growing one is not read again.
    for (Block *block = merged[i] ? NULL : open_end(function, into, waiting), *next = NULL; block;
         block = next) {
      next = open_end(function, block, waiting);
      append_block(function, into, block, live_to);
      gone[block->position] = true;
      phrase_table_put(heirs, block->label, into->label);
    }
  }
  rename_phi_inputs(function, heirs);
  delete_blocks(function, gone);
}
