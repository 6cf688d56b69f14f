// Basic blocks.
//
// Everything refers to a block by its label, an atom such as "%bb.3" that stays the same through
// edits. Positions exist only in the file: the parser turns them into labels and the printer turns
// them back. Between edits, every label in a body names a block of that function.
#pragma once

#include "mir/model/instruction.h"

typedef struct {
  const Phrase *label;
  const Phrase *probability; // or NULL
  // It is the first of a further `successors:` line. llc scales the probabilities after each line.
  bool starts_line;
} Successor;

typedef struct {
  const Phrase *name;
  const Phrase *lanes; // or NULL
} LiveIn;

// One of a block's lists. The parser leaves it in the arena, where every clone of the block reads
// it; a block that changes it, through the functions below, makes a copy of its own first.
typedef struct {
  void *items;
  uint32_t count;
  uint32_t capacity; // 0 unless it is the block's own
} SharedList;

// Starts with a label, and otherwise as {0}.
typedef struct {
  const Phrase *label;
  const Phrase *ir_name;    // the "entry" of "bb.0.entry", or NULL
  const Phrase *attributes; // what is in the header's parentheses, or NULL
  // The successor that control reaches by running off the block's end, or NULL. During an edit it
  // need not be the next block: the repair adds a jump.
  const Phrase *falls_to;
  // The list is complete either way. If llc would infer another, it is printed regardless.
  bool successors_written;
  uint32_t line;
  size_t position;
  SharedList successors;
  SharedList live_ins;
  SharedList instructions;
} Block;

// Makes a block that was copied by assignment independent of the original.
void block_detach(Block *block);
// For a block whose instructions are all in the arena: puts its lists there too.
void block_move_to_arena(Arena *arena, Block *block);
void block_clear(Block *block);

static inline size_t block_length(const Block *block) {
  return block->instructions.count;
}

static inline const Instruction *block_at(const Block *block, size_t index) {
  return ((const Instruction *const *)block->instructions.items)[index];
}

static inline const Successor *block_successor(const Block *block, size_t index) {
  return (const Successor *)block->successors.items + index;
}

static inline const LiveIn *block_live_in(const Block *block, size_t index) {
  return (const LiveIn *)block->live_ins.items + index;
}

typedef struct {
  size_t index; // of the instruction that it goes before
  const Instruction *instruction;
} Insertion;

// The instruction, made this block's own so that it can be changed.
Instruction *block_edit(Block *block, size_t index);
// These take over the caller's reference, and repair nothing.
void block_insert(Block *block, size_t index, const Instruction *instruction);
// In linear time. `insertions` is an array of Insertion, in order, with indices as they are now.
void block_insert_all(Block *block, const GArray *insertions);
void block_replace(Block *block, size_t index, const Instruction *instruction);
// Removes the instructions whose flag is set, and repairs nothing.
void block_remove(Block *block, const bool *removed);

bool block_has_successor(const Block *block, const Phrase *label);
Successor *block_edit_successor(Block *block, size_t index);
void block_append_successor(Block *block, Successor successor);
// Does nothing if it is there already.
void block_add_successor(Block *block, const Phrase *label);
void block_clear_successors(Block *block);

bool block_has_live_in(const Block *block, const Phrase *name);
LiveIn *block_edit_live_in(Block *block, size_t index);
void block_append_live_in(Block *block, LiveIn live_in);
void block_remove_live_in(Block *block, size_t index);

bool block_has_attribute(const Block *block, const char *attribute);
// A landing pad or a funclet's entry: only unwinding reaches it.
bool block_is_pad(const Block *block);
// Whether an attribute, or any in a list of them, says that the block's address is taken.
bool says_address_taken(const Phrase *attributes);
