// Machine functions and their blocks.
//
// Everything refers to a block by its label, an atom such as "%bb.3" that stays the same through
// edits. Positions exist only in the file: the parser turns them into labels and the printer turns
// them back. Between edits, every label in a body names a block of that function.
#pragma once

#include "mir/instruction.h"
#include "mir/node.h"

typedef struct {
  const Phrase *label;
  const Phrase *probability; // or NULL
} Successor;

typedef struct {
  const Phrase *name;
  const Phrase *lanes; // or NULL
} LiveIn;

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
  GArray *successors;
  GArray *live_ins;
  // A clone borrows its source's list until it changes it, through the functions below.
  GPtrArray *instructions;
  bool borrows_instructions;
} Block;

typedef struct {
  grefcount references;
  uint32_t id; // the same in every clone
  uint32_t line;
  Arena *arena;
  const Phrase *name; // plain text, without quotes
  const Node *fields; // all but `name` and `body`
  GPtrArray *blocks;
  GHashTable *by_label;
} Function;

Block *block_new(const Phrase *label);
void block_free(Block *block);

static inline size_t block_length(const Block *block) {
  return block->instructions->len;
}

static inline const Instruction *block_at(const Block *block, size_t index) {
  return block->instructions->pdata[index];
}

static inline Successor *block_successor(const Block *block, size_t index) {
  return &g_array_index(block->successors, Successor, index);
}

static inline LiveIn *block_live_in(const Block *block, size_t index) {
  return &g_array_index(block->live_ins, LiveIn, index);
}

// The instruction, made this block's own so that it can be changed.
Instruction *block_edit(Block *block, size_t index);
// These take over the caller's reference, and repair nothing.
void block_insert(Block *block, size_t index, const Instruction *instruction);
void block_replace(Block *block, size_t index, const Instruction *instruction);
// Removes the instructions whose flag is set, and repairs nothing.
void block_remove(Block *block, const bool *removed);

bool block_has_successor(const Block *block, const Phrase *label);
// Does nothing if it is there already.
void block_add_successor(Block *block, const Phrase *label);
bool block_has_live_in(const Block *block, const Phrase *name);
bool block_has_attribute(const Block *block, const char *attribute);
// A landing pad or a funclet's entry: only unwinding reaches it.
bool block_is_pad(const Block *block);

Function *function_new(Arena *arena);
// With `renaming` (atom to atom; may be NULL), every reference in the clone is remapped: to blocks,
// registers, stack objects, globals and metadata, in the body and in the fields.
// `source` must not be changed afterwards.
Function *function_clone(const Function *source, GHashTable *renaming);
const Function *function_ref(const Function *function);
void function_unref(const Function *function);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Function, function_unref)

static inline size_t function_length(const Function *function) {
  return function->blocks->len;
}

static inline Block *function_at(const Function *function, size_t position) {
  return function->blocks->pdata[position];
}

// NULL if there is none.
Block *function_block(const Function *function, const Phrase *label);
Block *function_next(const Function *function, const Block *block);
void function_append(Function *function, Block *block);
// Frees the blocks whose flag is set, by position, and repairs nothing.
void function_remove(Function *function, const bool *removed);

void function_rename(Function *function, GHashTable *renaming);
// Adds every reference atom in the body, or in the fields, to `set`.
void function_collect_body(const Function *function, GHashTable *set);
void function_collect_fields(const Function *function, GHashTable *set);

// Declares `block` and `index` for one statement that is run on each instruction of `function`.
#define FOR_EACH_INSTRUCTION(function, block, index)                                               \
  for (Block * (block) = function_length(function) ? function_at(function, 0) : NULL; (block);     \
       (block) = function_next(function, block))                                                   \
    for (size_t(index) = 0; (index) < block_length(block); (index)++)
