#include "mir/model/block.h"

#include <string.h>

// Gives the block its own copy of a list that is in the arena or another block's.
static void copy_list(SharedList *list, size_t item_size) {
  const void *shared = list->items;
  list->capacity = MAX(list->count, 1);
  list->items = g_malloc_n(list->capacity, item_size);
  if (list->count > 0)
    memcpy(list->items, shared, list->count * item_size);
}

static void *edit_item(SharedList *list, size_t item_size, size_t index) {
  if (list->capacity == 0)
    copy_list(list, item_size);
  return (char *)list->items + index * item_size;
}

static void *insert_item(SharedList *list, size_t item_size, size_t index) {
  if (list->capacity == 0)
    copy_list(list, item_size);
  if (list->count == list->capacity) {
    list->capacity *= 2;
    list->items = g_realloc_n(list->items, list->capacity, item_size);
  }
  char *item = (char *)list->items + index * item_size;
  memmove(item + item_size, item, (list->count++ - index) * item_size);
  return item;
}

static void free_list(const SharedList *list) {
  if (list->capacity > 0)
    g_free(list->items);
}

static void move_list_to_arena(Arena *arena, SharedList *list, size_t item_size) {
  void *items = arena_copy(arena, list->items, list->count * item_size);
  free_list(list);
  *list = (SharedList){items, list->count, 0};
}

static void copy_instructions(Block *block) {
  copy_list(&block->instructions, sizeof(Instruction *));
  for (size_t i = 0; i < block_length(block); i++)
    instruction_ref(block_at(block, i));
}

static const Instruction **own_instructions(Block *block) {
  if (block->instructions.capacity == 0)
    copy_instructions(block);
  return block->instructions.items;
}

void block_detach(Block *block) {
  if (block->successors.capacity > 0)
    copy_list(&block->successors, sizeof(Successor));
  if (block->live_ins.capacity > 0)
    copy_list(&block->live_ins, sizeof(LiveIn));
  if (block->instructions.capacity > 0)
    copy_instructions(block);
}

void block_move_to_arena(Arena *arena, Block *block) {
  move_list_to_arena(arena, &block->successors, sizeof(Successor));
  move_list_to_arena(arena, &block->live_ins, sizeof(LiveIn));
  move_list_to_arena(arena, &block->instructions, sizeof(Instruction *));
}

void block_clear(Block *block) {
  for (size_t i = 0; block->instructions.capacity > 0 && i < block_length(block); i++)
    instruction_unref(block_at(block, i));
  free_list(&block->successors);
  free_list(&block->live_ins);
  free_list(&block->instructions);
}

Instruction *block_edit(Block *block, size_t index) {
  Instruction *instruction = (Instruction *)own_instructions(block)[index];
  if (!g_ref_count_compare(&instruction->references, 1))
    block_replace(block, index, instruction_copy(instruction));
  return (Instruction *)block_at(block, index);
}

void block_insert(Block *block, size_t index, const Instruction *instruction) {
  own_instructions(block);
  const Instruction **slot = insert_item(&block->instructions, sizeof(Instruction *), index);
  *slot = instruction;
}

void block_insert_all(Block *block, const GArray *insertions) {
  size_t unmoved = block_length(block);
  for (size_t i = 0; i < insertions->len; i++)
    block_insert(block, block_length(block), NULL);
  const Instruction **slots = block->instructions.items;
  for (size_t i = insertions->len; i-- > 0;) {
    const Insertion *insertion = &g_array_index(insertions, Insertion, i);
    for (; unmoved > insertion->index; unmoved--)
      slots[unmoved + i] = slots[unmoved - 1];
    slots[unmoved + i] = insertion->instruction;
  }
}

void block_replace(Block *block, size_t index, const Instruction *instruction) {
  const Instruction **slots = own_instructions(block);
  instruction_unref(slots[index]);
  slots[index] = instruction;
}

void block_remove(Block *block, const bool *removed) {
  if (!memchr(removed, true, block_length(block)))
    return;
  const Instruction **slots = own_instructions(block);
  uint32_t kept = 0;
  for (size_t i = 0; i < block_length(block); i++)
    if (removed[i])
      instruction_unref(slots[i]);
    else
      slots[kept++] = slots[i];
  block->instructions.count = kept;
}

bool block_has_successor(const Block *block, const Phrase *label) {
  for (size_t i = 0; i < block->successors.count; i++)
    if (block_successor(block, i)->label == label)
      return true;
  return false;
}

Successor *block_edit_successor(Block *block, size_t index) {
  return edit_item(&block->successors, sizeof(Successor), index);
}

void block_append_successor(Block *block, Successor successor) {
  Successor *slot = insert_item(&block->successors, sizeof successor, block->successors.count);
  *slot = successor;
}

void block_add_successor(Block *block, const Phrase *label) {
  if (!block_has_successor(block, label))
    block_append_successor(block, (Successor){.label = label});
}

void block_clear_successors(Block *block) {
  free_list(&block->successors);
  block->successors = (SharedList){0};
}

bool block_has_live_in(const Block *block, const Phrase *name) {
  for (size_t i = 0; i < block->live_ins.count; i++)
    if (block_live_in(block, i)->name == name)
      return true;
  return false;
}

LiveIn *block_edit_live_in(Block *block, size_t index) {
  return edit_item(&block->live_ins, sizeof(LiveIn), index);
}

void block_append_live_in(Block *block, LiveIn live_in) {
  LiveIn *slot = insert_item(&block->live_ins, sizeof live_in, block->live_ins.count);
  *slot = live_in;
}

void block_remove_live_in(Block *block, size_t index) {
  LiveIn *gap = block_edit_live_in(block, index);
  memmove(gap, gap + 1, (--block->live_ins.count - index) * sizeof *gap);
}

bool block_has_attribute(const Block *block, const char *attribute) {
  for (size_t i = 0; block->attributes && i < block->attributes->count; i++)
    if (word_is(block->attributes, i, attribute))
      return true;
  return false;
}

bool block_is_pad(const Block *block) {
  return block_has_attribute(block, "landing-pad") || block_has_attribute(block, "ehfunclet-entry");
}

bool says_address_taken(const Phrase *attributes) {
  return attributes && strstr(attributes->text, "address-taken");
}
