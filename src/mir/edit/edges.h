// Changing where a block goes: its branches, fall-through, jump tables and successor list together.
// PHIs, missing jumps and blocks that become unreachable wait for repair_function().
//
// Each function takes time by the size of the block and its jump tables. A switch can have
// thousands of edges, so change all those of one block in one call.
#pragma once

#include "mir/model/function.h"

// The set of the successors whose edges can be led elsewhere. The others can only be deleted: the
// text does not say how they are taken (an indirect branch), or inline assembly takes them.
GHashTable *find_redirectable_edges(const Function *function, const Block *from);

// `routes` maps successors to the blocks that their edges lead to instead, or to NULL for the edges
// to delete. All change at once.
void reroute_edges(Function *function, Block *from, GHashTable *routes);
// The same for one edge.
void reroute_edge(Function *function, Block *from, const Phrase *to, const Phrase *instead);

// Deletes the block's edges to the blocks that are flagged, by position.
void delete_edges_to(Function *function, Block *from, const bool *flags);

// Deletes the block's terminators and all its edges but those to pads; it then goes on to `to`,
// or nowhere for NULL.
void set_only_successor(Function *function, Block *block, const Phrase *to);

// Deletes the flagged instructions, of any kind, with the edges that only they take.
void delete_with_edges(Function *function, Block *block, const bool *doomed);
// Of the successors in the set `labels`, drops those that no branch, jump table, fall-through or
// unwinding takes any more.
void drop_untaken_edges(Function *function, Block *block, GHashTable *labels);

// Replaces the entries of the jump table whose `blocks` these are by some of them, and drops the
// edges that only the others took.
void set_jump_table(Function *function, const Node *blocks, const GPtrArray *entries);
