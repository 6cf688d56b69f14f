// Keeps the liveness of physical registers true within a block.
#pragma once

#include "mir/model/function.h"

// Call before removing the flagged instructions. A read that loses its definition takes an earlier
// value if there is one, else a new live-in in the entry block, and else becomes undef.
void supply_physical_registers(const Function *function, Block *block, const bool *removed);

// Whether no instruction of the block defines the register.
bool live_in_passes_through(const Block *block, const Phrase *name);
// Whether an instruction of the block reads the value that the register has on entry.
bool live_in_is_read(const Block *block, const Phrase *name);
// Call on dropping a live-in: the reads of its value become undef.
void forget_live_in(Block *block, const Phrase *name);

// Makes the register hold a value at the end of the block. The instructions before `live_to` are
// known to keep it alive, and are not searched.
void keep_live_out(Block *block, LiveIn live_in, size_t live_to);
