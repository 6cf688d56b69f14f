// Keeps the side tables of model/side_tables.h true.
#pragma once

#include "mir/model/function.h"

// Call before removing the flagged blocks. If pad A unwinds to B and B to C, removing B leaves A
// unwinding to C.
void remove_blocks_from_tables(Function *function, const bool *doomed);

// Drops the entries for instructions that have gone, and for blocks that were pads in `source` and
// are no longer.
void repair_tables(Function *function, const Function *source);
