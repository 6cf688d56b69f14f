// Deleting, bypassing and merging blocks. Flags are by position; the entry block always stays.
#pragma once

#include "mir/model/function.h"

// Deletes the blocks with the edges to them, the instructions that name them and their entries in
// side tables.
void delete_blocks(Function *function, const bool *doomed);

// The same, but an edge to a doomed block is led on to a block that stays, if the doomed ones lead
// to any. A doomed entry block is emptied instead; see edit/entry.h.
void bypass_blocks(Function *function, const bool *doomed);

// Whether `block` can be appended to `into`, given that nothing else leads to it.
bool can_merge_blocks(const Function *function, const Block *into, const Block *block);
// Appends each flagged block to its only predecessor, and deletes it.
void merge_blocks(Function *function, const bool *merged);
