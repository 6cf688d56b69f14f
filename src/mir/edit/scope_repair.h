// Keeps the scopes of a stackified WebAssembly function matched, and its depths true.
#pragma once

#include "mir/model/function.h"

// Does nothing unless the scopes of `source` match. Then:
// - a marker whose block has gone moves to the start of the next block that stays;
// - a scope whose marker or catch was deleted from a block that stays goes whole, with the branches
//   to it and the edges to its pad;
// - a branch whose edge has gone is deleted, and so is an edge whose last branch has gone.
// Blocks can become unreachable by this, and deleting them is another edit to be repaired.
void repair_scopes(Function *function, const Function *source);
