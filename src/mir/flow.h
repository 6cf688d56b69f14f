// How control leaves a block, told from the text alone: the model has no target descriptions.
// A wrong guess costs a candidate, since llc's verifier has the last word.
#pragma once

#include "mir/function.h"

// An unconditional branch to its one block operand.
bool instruction_is_jump(const Instruction *instruction);
// Control never reaches the next instruction: a jump, return, tail call, throw or indirect branch.
bool instruction_is_barrier(const Instruction *instruction);
bool instruction_is_call(const Instruction *instruction);

// Whether the instruction names a successor of `block` in order to go there. Loading a block's
// address, or naming the pad that a rethrow belongs to, is no branch.
bool block_is_branch(const Block *block, size_t index);
// Whether some branch of `block` goes to `label`.
bool block_branches_to(const Block *block, const Phrase *label);
bool block_is_terminator(const Block *block, size_t index);
// The index of the first of the terminators that end the block, or its length.
size_t block_first_terminator(const Block *block);
bool block_ends_in_barrier(const Block *block);

// The successors that llc gives a block with no `successors:` line: an array of labels.
GPtrArray *block_infer_successors(const Function *function, const Block *block);
// Whether those are the block's successors, in any order.
bool block_successors_are_inferred(const Function *function, const Block *block);
// Sets `falls_to` from the layout and the successors.
void block_find_fall_through(const Function *function, Block *block);

// The index of the last branch among the terminators; SIZE_MAX if there is none.
size_t block_last_branch(const Block *block);
// The first block that it names.
const Phrase *branch_target(const Instruction *branch);
// Where control goes when no conditional branch is taken, or NULL.
const Phrase *block_default_successor(const Block *block);
