// Keeps the scopes of a stackified WebAssembly function matched, and its depths true.
#pragma once

#include "mir/function.h"

// Does nothing unless the scopes of `source` match. Then:
// - a marker whose block has gone moves to the start of the next block that stays;
// - a scope that has lost a marker otherwise, or its catch, goes whole, with the branches to it and
//   the edges to its pad;
// - a branch goes with its edge, and an edge with its last branch.
// Blocks can become unreachable by this, and deleting them is another edit to be repaired.
void repair_scopes(Function *function, const Function *source);
