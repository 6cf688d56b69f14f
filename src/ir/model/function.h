// A definition, opened for editing. An edit deletes, replaces and reroutes as it likes, and leaves
// the function broken; ir_function_commit() mends it and writes it back.
//
// While it is open, every parameter, block and result has a name, even those that the text leaves
// to llc to number.
#pragma once

#include "ir/model/index.h"
#include "ir/model/signature.h"

typedef struct {
  const Phrase *label;
  size_t position;         // in the function's blocks
  GPtrArray *instructions; // the last is its terminator; a deleted one is NULL until the commit
  bool pinned;             // it or one of its allocas is named from outside, so it cannot go
  bool stray; // nothing led to it before the edit. It stays while this is set, as the bug may need
              // it
} IrBlock;

typedef struct {
  const IrIndex *index;
  IrModule *module;
  Arena *arena;
  size_t position; // among the module's entities
  IrSignature signature;
  // Parameters can be added and the result changed, since no call or machine code relies on them.
  bool signature_is_free;
  bool has_funclets;
  GPtrArray *blocks;

  // By name:
  GHashTable *by_label;    // IrBlock
  GHashTable *definitions; // the IrInstruction that defined each value when it was opened
  GHashTable *names;       // the set of all that it has or has had
  GHashTable *unwritten;   // the set of the numbers that the text left out
  GHashTable *used;        // the set of the values that had a real use when it was opened
  GHashTable *pinned;      // the set from ir_collect_pinned()

  // What the commit is to do:
  GHashTable *replacements; // value -> what its uses become
  GHashTable *taken_over;   // see ir_take_over_edge()
  bool rename_all;          // give every value and label a short, neutral name

  unsigned value_names; // how many new names have been tried
  unsigned label_names;
} IrFunction;

// NULL if the entity is no definition, or too malformed to edit.
IrFunction *ir_function_open(const IrIndex *index, size_t position);
void ir_function_free(IrFunction *function);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrFunction, ir_function_free)

static inline IrBlock *ir_block(const IrFunction *function, size_t position) {
  return function->blocks->pdata[position];
}

static inline const IrInstruction *ir_at(const IrBlock *block, size_t index) {
  return block->instructions->pdata[index];
}

static inline void ir_put(IrBlock *block, size_t index, const IrInstruction *instruction) {
  block->instructions->pdata[index] = (void *)instruction;
}

static inline const IrInstruction *ir_terminator(const IrBlock *block) {
  return ir_at(block, block->instructions->len - 1);
}

// Passes over the deleted ones. `break` leaves only the block.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare
#define FOR_EACH_IR_INSTRUCTION(function, block, i)                                                \
  for (IrBlock *const *block##_slot = (IrBlock **)(function)->blocks->pdata, *block = NULL;        \
       block##_slot < (IrBlock **)(function)->blocks->pdata + (function)->blocks->len &&           \
       ((block) = *block##_slot);                                                                  \
       block##_slot++)                                                                             \
    for (size_t i = 0; (i) < (block)->instructions->len; (i)++)                                    \
      if (ir_at(block, i))
// NOLINTEND(bugprone-macro-parentheses)

// The block that the operand leads to; NULL unless it is a successor.
IrBlock *ir_successor(const IrFunction *function, const IrOperand *operand);
// Appends an empty block with a new label.
IrBlock *ir_add_block(IrFunction *function);
// An instruction without a result.
const IrInstruction *ir_statement(IrFunction *function, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

// False for terminators and pads, which go only with their edges, and for what nothing can stand
// in for.
bool ir_can_delete(const IrFunction *function, const IrInstruction *instruction);
void ir_replace_uses(IrFunction *function, const Phrase *value, const Phrase *replacement);

// The set of the values that have a real use now.
GHashTable *ir_find_uses(const IrFunction *function);

// Adds a parameter and gives its name. NULL if the signature is not free or the type cannot pass.
const Phrase *ir_new_argument(IrFunction *function, const Phrase *type);
// The first parameter of this type, or NULL.
const Phrase *ir_find_argument(const IrFunction *function, const Phrase *type);

typedef enum { IR_ALL_EDGES, IR_NORMAL_EDGES } IrEdges;

// The blocks that the entry leads to, in reverse post-order: each comes after its dominators.
GPtrArray *ir_reverse_post_order(const IrFunction *function, IrEdges edges);
// By position: an array of the blocks that lead to each block, once for each edge.
GPtrArray *ir_predecessors(const IrFunction *function);
// Whether the block starts with a pad, so that only unwinding can reach it.
bool ir_block_is_pad(const IrBlock *block);
