// Keeps the side tables of mir/side_tables.h true.
#pragma once

#include "mir/function.h"

// Call before removing the flagged blocks. A pad that unwound to one of them unwinds to that one's
// own destination.
void remove_blocks_from_tables(Function *function, const bool *doomed);

// Drops the entries for instructions that have gone, and for blocks that were pads in `source` and
// are no longer.
void repair_tables(Function *function, const Function *source);
