// How control leaves a block. What each instruction does is for model/target.h to say.
#pragma once

#include "mir/model/target.h"

// Whether the instruction branches to a successor of `block`. Not all that name a block do: one may
// load the block's address, and a rethrow names the pad that it belongs to.
bool block_is_branch(const Block *block, size_t index);
// Whether some branch of `block` goes to `label`.
bool block_branches_to(const Block *block, const Phrase *label);
bool block_is_terminator(const Block *block, size_t index);
// The index of the first of the terminators that end the block, or its length.
size_t block_first_terminator(const Block *block);
bool block_ends_in_barrier(const Block *block);

// The last that is no debug instruction, or NULL.
const Instruction *block_last_instruction(const Block *block);
// The CATCHRET or CLEANUPRET that ends the block, or NULL.
const Instruction *block_funclet_return(const Block *block);

// Whether the instruction heads a bundle, or is a member of one.
bool is_in_bundle(const Block *block, size_t index);
// The index of the head of the instruction's bundle; its own if it is in none.
size_t bundle_head(const Block *block, size_t index);
// The last place, not after `index`, at which an ordinary instruction can be inserted: outside any
// bundle, and before the terminators.
size_t block_place_before(const Block *block, size_t index);

// Sets the successors to those that llc gives a block with no `successors:` line.
void block_infer_successors(const Function *function, Block *block);
// Whether the block has just those successors, in any order.
bool block_successors_are_inferred(const Function *function, const Block *block);
// Whether it has no successor but pads and `label`, which may be NULL.
bool block_goes_only_to(const Function *function, const Block *block, const Phrase *label);
// Sets `falls_to` from the layout and the successors.
void block_find_fall_through(const Function *function, Block *block);

// The index of the last branch among the terminators; SIZE_MAX if there is none.
size_t block_last_branch(const Block *block);
// The first block that it names.
const Phrase *branch_target(const Instruction *branch);
// Where control goes when no conditional branch is taken, or NULL.
const Phrase *block_default_successor(const Block *block);
