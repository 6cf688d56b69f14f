#include "mir/edit/instructions.h"

#include "mir/edit/debug_values.h"
#include "mir/edit/physical_registers.h"

#include <string.h>

static size_t bundle_end(const Block *block, size_t head) {
  size_t end = head + 1;
  while (end < block_length(block) && block_at(block, end)->bundled)
    end++;
  return end;
}

static void collect_registers(const Instruction *instruction, GHashTable *uses, GHashTable *defs) {
  for (size_t i = 0; i < instruction->count; i++)
    phrase_set_add(operand_is_def(&instruction->operands[i]) ? defs : uses,
                   instruction->operands[i].value);
}

// The operands of a BUNDLE sum up those of its members.
static void trim_bundle_head(Block *block, Span bundle, const bool *removed) {
  GHashTable *sets[2][2]; // by whether removed, then whether defined
  for (size_t i = 0; i < 4; i++)
    sets[i / 2][i % 2] = phrase_table_new();
  for (size_t i = bundle.start + 1; i < bundle.end; i++)
    collect_registers(block_at(block, i), sets[removed[i]][false], sets[removed[i]][true]);
  Instruction *head = block_edit(block, bundle.start);
  g_autofree bool *stale = g_new0(bool, head->count + 1);
  for (size_t i = 0; i < head->count; i++) {
    bool def = operand_is_def(&head->operands[i]);
    stale[i] = g_hash_table_contains(sets[true][def], head->operands[i].value) &&
               !g_hash_table_contains(sets[false][def], head->operands[i].value);
  }
  instruction_remove_operands(head, stale);
  for (size_t i = 0; i < 4; i++)
    g_hash_table_unref(sets[i / 2][i % 2]);
}

static void settle_bundle(Block *block, Span bundle, bool *removed) {
  size_t first_kept = bundle.end;
  bool any_removed = false;
  for (size_t i = bundle.end; i-- > bundle.start + 1;) {
    first_kept = removed[i] ? first_kept : i;
    any_removed |= removed[i];
  }
  if (block_at(block, bundle.start)->kind == INSTRUCTION_BUNDLE) {
    removed[bundle.start] = first_kept == bundle.end;
    if (any_removed && first_kept < bundle.end)
      trim_bundle_head(block, bundle, removed);
  } else if (removed[bundle.start] && first_kept < bundle.end) {
    block_edit(block, first_kept)->bundled = false;
  }
}

void delete_instructions(const Function *function, Block *block, const bool *doomed) {
  size_t length = block_length(block);
  if (!memchr(doomed, true, length))
    return;
  g_autofree bool *removed = g_memdup2(doomed, length * sizeof(bool));
  for (size_t head = 0, end = 0; head < length; head = end) {
    end = bundle_end(block, head);
    if (end > head + 1)
      settle_bundle(block, (Span){head, end}, removed);
  }
  forget_debug_values(function->arena, block, removed);
  if (function_tracks_liveness(function))
    supply_physical_registers(function, block, removed);
  block_remove(block, removed);
}

void delete_instruction(const Function *function, Block *block, size_t index) {
  g_autofree bool *doomed = g_new0(bool, block_length(block));
  doomed[index] = true;
  delete_instructions(function, block, doomed);
}

void delete_instructions_if(Function *function, InstructionFilter doomed, void *data) {
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    g_autofree bool *flags = g_new0(bool, block_length(block) + 1);
    for (size_t j = 0; j < block_length(block); j++)
      flags[j] = doomed(block_at(block, j), data);
    delete_instructions(function, block, flags);
  }
}

static bool is_in_set(const Instruction *instruction, void *set) {
  return g_hash_table_contains(set, instruction);
}

void delete_instructions_in(Function *function, GHashTable *set) {
  delete_instructions_if(function, is_in_set, set);
}

size_t *find_partners(const Block *block) {
  size_t *partners = g_new(size_t, block_length(block) + 1);
  size_t open[2] = {SIZE_MAX, SIZE_MAX}; // a call sequence; a label
  for (size_t i = 0; i < block_length(block); i++) {
    partners[i] = i;
    InstructionKind kind = block_at(block, i)->kind;
    bool label = kind == INSTRUCTION_EH_LABEL;
    // A pad starts with a label of its own.
    bool names_pad = label && open[1] == SIZE_MAX && block_has_attribute(block, "landing-pad") &&
                     (i == 0 || block_at(block, i - 1)->kind == INSTRUCTION_PHI);
    if ((!label && kind != INSTRUCTION_CALL_FRAME) || names_pad)
      continue;
    if (open[label] == SIZE_MAX) {
      open[label] = i;
    } else {
      partners[i] = open[label];
      partners[open[label]] = i;
      open[label] = SIZE_MAX;
    }
  }
  return partners;
}

static int compare_places(const void *left, const void *right) {
  const Placement *a = left;
  const Placement *b = right;
  if (a->block != b->block)
    return a->block < b->block ? -1 : 1;
  return (a->insertion.index > b->insertion.index) - (a->insertion.index < b->insertion.index);
}

void insert_instructions(Function *function, GArray *placements) {
  g_array_sort(placements, compare_places);
  g_autoptr(GArray) insertions = g_array_new(false, false, sizeof(Insertion));
  for (size_t i = 0; i < placements->len; i++) {
    const Placement *placement = &g_array_index(placements, Placement, i);
    g_array_append_val(insertions, placement->insertion);
    if (i + 1 == placements->len || placement[1].block != placement->block) {
      block_insert_all(function_at(function, placement->block), insertions);
      g_array_set_size(insertions, 0);
    }
  }
}
