#include "mir/edit/live_ins.h"

#include "mir/edit/physical_registers.h"
#include "mir/model/target.h"

#include <string.h>

// Beyond this, undef is the plainer repair, and the search stays linear.
enum { MOST_BLOCKS_TO_CROSS = 16 };

// What is in a register at the end of a block.
typedef struct {
  bool defined; // by an instruction or a live-in
  bool ended;   // by a `killed` or `dead` flag since
  bool crossed; // a call has come since, which may have clobbered it
} Content;

static bool has_overlapping_live_in(const Block *block, const Phrase *name) {
  for (size_t i = 0; i < block->live_ins.count; i++)
    if (registers_may_alias(block_live_in(block, i)->name, name))
      return true;
  return false;
}

static Content content_at_end(const Block *block, const Phrase *name) {
  Content content = {0};
  for (size_t i = block_length(block); i-- > 0;) {
    const Instruction *instruction = block_at(block, i);
    bool live_def = false;
    bool killed = false;
    for (size_t j = 0; j < instruction->count; j++) {
      const Operand *operand = &instruction->operands[j];
      if (!operand_may_alias(operand, name))
        continue;
      content.defined |= operand_is_def(operand);
      live_def |= operand_is_def(operand) && !(operand->flags & REGISTER_DEAD);
      killed |= operand->flags & REGISTER_KILLED;
    }
    content.ended |= content.defined ? !live_def : killed;
    if (content.defined)
      return content;
    content.crossed |= instruction_find(instruction, OPERAND_REGISTER_MASK) != NULL;
  }
  content.defined = has_overlapping_live_in(block, name);
  return content;
}

// What the register held at the end of the block in the source, if it was live there.
static bool was_live_out(const Change *change, const Block *block, const Phrase *name,
                         Content *content) {
  const Block *before = function_block(change->source, block->label);
  for (size_t i = 0; before && i < before->successors.count; i++) {
    const Block *next = successor_block(change->source, before, i);
    if (!block_is_pad(next) && has_overlapping_live_in(next, name)) {
      *content = content_at_end(before, name);
      return true;
    }
  }
  return false;
}

typedef enum { VALUE_THERE, VALUE_TO_BE_KEPT, VALUE_LOST } Value;

// We cannot tell what a mask such as csr_64 preserves. So a register is assumed to survive a call
// only if it was live across that call in the source.
static Value find_value(const Change *change, const Block *block, const Phrase *name) {
  Content now = content_at_end(block, name);
  if (now.defined && !now.ended && !now.crossed)
    return VALUE_THERE;
  Content before = {0};
  bool was_live = was_live_out(change, block, name, &before);
  if (was_live && memcmp(&now, &before, sizeof now) == 0)
    return VALUE_THERE;
  bool clobbered = now.crossed && !before.crossed;
  bool unwinds_away = block_is_pad(block) && !now.defined && !before.defined;
  return clobbered || unwinds_away ? VALUE_LOST : VALUE_TO_BE_KEPT;
}

// Makes the register live out of the block, and as far back as need be. False if it cannot be.
static bool provide(const Change *change, Block *start, LiveIn live_in) {
  g_autoptr(GPtrArray) path = g_ptr_array_new();
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  g_ptr_array_add(path, start);
  for (size_t i = 0; i < path->len; i++) {
    Block *block = path->pdata[i];
    Value value = find_value(change, block, live_in.name);
    if (value == VALUE_THERE)
      continue;
    g_ptr_array_add(kept, block);
    BlockList from = cfg_predecessors(change->cfg, block->position);
    if (content_at_end(block, live_in.name).defined)
      from.count = 0;
    if (value == VALUE_LOST || path->len + from.count > MOST_BLOCKS_TO_CROSS)
      return false;
    for (size_t j = 0; j < from.count; j++)
      if (!g_ptr_array_find(path, function_at(change->function, from.at[j]), NULL))
        g_ptr_array_add(path, function_at(change->function, from.at[j]));
  }
  for (size_t i = 0; i < kept->len; i++)
    keep_live_out(kept->pdata[i], live_in, 0);
  return true;
}

// Returns whether `to` lost a live-in.
static bool repair_edge(const Change *change, Block *from, Block *to) {
  bool lost = false;
  // The unwinder provides a pad's.
  for (size_t i = block_is_pad(to) ? 0 : to->live_ins.count; i-- > 0;) {
    LiveIn live_in = *block_live_in(to, i);
    if (register_is_reserved(change->function, live_in.name) || provide(change, from, live_in))
      continue;
    block_remove_live_in(to, i);
    forget_live_in(to, live_in.name);
    lost = true;
  }
  return lost;
}

static bool is_same_list(const SharedList *first, const SharedList *second, size_t item_size) {
  return first->count == second->count &&
         (first->items == second->items || first->count == 0 ||
          memcmp(first->items, second->items, first->count * item_size) == 0);
}

static bool has_same_live_ins(const Block *block, const Block *before) {
  return before && block_is_pad(block) == block_is_pad(before) &&
         is_same_list(&block->live_ins, &before->live_ins, sizeof(LiveIn));
}

static bool has_same_way_out(const Change *change, const Block *block) {
  const Block *before = function_block(change->source, block->label);
  if (!has_same_live_ins(block, before) || block->successors.count != before->successors.count ||
      !is_same_list(&block->instructions, &before->instructions, sizeof(Instruction *)))
    return false;
  for (size_t i = 0; i < block->successors.count; i++) {
    const Phrase *label = block_successor(block, i)->label;
    if (label != block_successor(before, i)->label ||
        !has_same_live_ins(function_block(change->function, label),
                           function_block(change->source, label)))
      return false;
  }
  return true;
}

void repair_live_ins(const Change *change) {
  Function *function = change->function;
  if (!function_tracks_liveness(function))
    return;
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  for (size_t i = 0; i < function_length(function); i++)
    if (!has_same_way_out(change, function_at(function, i)))
      g_ptr_array_add(pending, function_at(function, i));
  for (size_t i = 0; i < pending->len; i++) {
    Block *from = pending->pdata[i];
    BlockList successors = cfg_successors(change->cfg, from->position);
    for (size_t j = 0; j < successors.count; j++)
      if (repair_edge(change, from, function_at(function, successors.at[j])))
        g_ptr_array_add(pending, function_at(function, successors.at[j]));
  }
}
