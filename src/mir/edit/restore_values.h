// Giving a reduced function back the values that the reduction took away.
#pragma once

#include "mir/model/module.h"

// Where the input itself has no value: its undef reads and its IMPLICIT_DEFs. Instructions have no
// identity across a reduction, so these go by opcode, operand and register class.
typedef GHashTable Gaps;

// Those of the function of this name; of all, if there is none.
Gaps *find_gaps(const Module *input, const char *function);

// Each undef read gets a live-in or a definition, and each IMPLICIT_DEF becomes a definition,
// unless it is among `gaps`. Generic registers stay as they are: no one way to define them is legal
// on every target. Returns whether anything changed.
bool restore_values(Function *function, Gaps *gaps);
