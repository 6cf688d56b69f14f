// Which block goes through which jump table, and changing where the entries lead. A table here is
// the `blocks` of an entry of the field `jumpTable`.
#pragma once

#include "mir/model/function.h"

// Where an edge to `label` leads after reroute_edges(); NULL if it goes.
const Phrase *route_of(GHashTable *routes, const Phrase *label);

bool block_uses_jump_table(const Block *block, const Node *blocks);
// The tables that the block goes through: an array of Node.
GPtrArray *find_jump_tables(const Function *function, const Block *from);
// An entry whose edge is deleted takes another destination of its table, if one is left.
void reroute_jump_tables(Function *function, const Block *from, GHashTable *routes);

// llc asserts that a table has entries. This drops the tables that have lost their last, with the
// instructions that name them. False if one must stay, because tables are counted by position.
bool drop_emptied_jump_tables(Function *function, const Function *source);
