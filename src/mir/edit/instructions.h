// Deleting instructions. What can be mended within the block is mended at once: bundles, physical
// registers and debug values. Virtual registers and side tables wait for repair_function().
#pragma once

#include "mir/model/function.h"

// Deletes the instructions whose flag is set; a BUNDLE head goes exactly when all its members do.
// Successors are left alone, so branches are deleted through edit/edges.h.
void delete_instructions(const Function *function, Block *block, const bool *doomed);
void delete_instruction(const Function *function, Block *block, size_t index);

typedef bool (*InstructionFilter)(const Instruction *instruction, void *data);
// The same, throughout the function, for each instruction that `doomed` accepts.
void delete_instructions_if(Function *function, InstructionFilter doomed, void *data);

// The same, for those in a set of instructions, each of which came from block_edit().
void delete_instructions_in(Function *function, GHashTable *set);

// By index, the instruction that must go with this one: the other end of a call sequence, or the
// other EH_LABEL round a call. Its own index if there is none. The caller frees the array.
size_t *find_partners(const Block *block);

typedef struct {
  size_t block; // its position
  Insertion insertion;
} Placement;

// Sorts `placements`, an array of Placement, and takes over their references. Instructions for the
// same place keep their order.
void insert_instructions(Function *function, GArray *placements);
