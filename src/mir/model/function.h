// Machine functions.
#pragma once

#include "mir/model/block.h"
#include "mir/model/node.h"

typedef struct Target Target; // see model/target.h

typedef struct {
  grefcount references;
  uint32_t id; // the same in every clone
  uint32_t line;
  Arena *arena;
  const Target *target;
  const Phrase *name;   // plain text, without quotes
  const Node *fields;   // all but `name` and `body`
  GArray *blocks;       // adding or removing one moves the others
  GHashTable *by_label; // 1 + each block's position
} Function;

Function *function_new(Arena *arena);
Function *function_clone(const Function *source);
const Function *function_ref(const Function *function);
void function_unref(const Function *function);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Function, function_unref)

static inline size_t function_length(const Function *function) {
  return function->blocks->len;
}

static inline Block *function_at(const Function *function, size_t position) {
  return &g_array_index(function->blocks, Block, position);
}

// NULL if there is none.
static inline Block *function_block(const Function *function, const Phrase *label) {
  size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(function->by_label, label));
  return found ? function_at(function, found - 1) : NULL;
}

static inline Block *successor_block(const Function *function, const Block *block, size_t index) {
  return function_block(function, block_successor(block, index)->label);
}
// NULL after the last.
static inline Block *function_next(const Function *function, const Block *block) {
  return block->position + 1 < function_length(function) ? (Block *)block + 1 : NULL;
}

// Whether each read of a physical register must have a definition or a live-in.
static inline bool function_tracks_liveness(const Function *function) {
  return node_is_true(function->fields, "tracksRegLiveness");
}

// Adds an empty block.
Block *function_append(Function *function, const Phrase *label);
// Frees the blocks whose flag is set, by position, and repairs nothing.
void function_remove(Function *function, const bool *removed);

// `renaming` maps atom to atom. It reaches every reference: to blocks, registers, stack objects,
// globals and metadata, in the body and in the fields.
void function_rename(Function *function, GHashTable *renaming);
// Adds every reference atom in the body, or in the fields, to `set`.
void function_collect_body(const Function *function, GHashTable *set);
void function_collect_fields(const Function *function, GHashTable *set);

// Declares `block` and `index` for one statement that is run on each instruction of `function`.
#define FOR_EACH_INSTRUCTION(function, block, index)                                               \
  for (Block * (block) = function_length(function) ? function_at(function, 0) : NULL; (block);     \
       (block) = function_next(function, block))                                                   \
    for (size_t(index) = 0; (index) < block_length(block); (index)++)
