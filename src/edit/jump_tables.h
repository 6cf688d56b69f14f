// Which block goes through which jump table, and changing where the entries lead. A table here is
// the `blocks` of an entry of the field `jumpTable`.
#pragma once

#include "mir/function.h"

bool block_uses_jump_table(const Block *block, const Node *blocks);
// The table by which `from` goes to `to`, or NULL.
const Node *jump_table_to(const Function *function, const Block *from, const Phrase *to);
// With `instead` NULL, the entries take another destination of their table, or go.
void retarget_jump_tables(Function *function, const Block *from, const Phrase *to,
                          const Phrase *instead);
