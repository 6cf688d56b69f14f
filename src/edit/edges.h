// Changing where a block goes: its branches, fall-through, jump tables and successor list together.
// PHIs, missing jumps and blocks that become unreachable wait for repair_function().
#pragma once

#include "mir/function.h"

// False where the text does not say how the edge is taken (an indirect branch), or inline assembly
// takes it: such an edge can only be deleted.
bool edge_can_be_redirected(const Function *function, const Block *from, const Phrase *to);
void redirect_edge(Function *function, Block *from, const Phrase *to, const Phrase *instead);
void delete_edge(Function *function, Block *from, const Phrase *to);

// Deletes the block's terminators and all its edges but those to pads; it then goes on to `to`,
// or nowhere for NULL.
void set_only_successor(Function *function, Block *block, const Phrase *to);

// Deletes an instruction of any kind, with the edges that only it takes.
void delete_with_edges(Function *function, Block *block, size_t index);
// Drops the successor unless a branch, a jump table, the fall-through or unwinding still takes it.
void drop_edge_if_untaken(Function *function, Block *block, const Phrase *to);

// Replaces the entries of the jump table whose `blocks` these are by some of them, and drops the
// edges that only the others took.
void set_jump_table(Function *function, const Node *blocks, const GPtrArray *entries);
