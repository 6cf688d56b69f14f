// Finds the fewest passes that show the failure, and the MIR to run them on. Both functions change
// which passes `commands` select, and return the MIR that they now fail on.
#pragma once

#include "stages/work.h"

// NULL if the failure cannot be had from MIR; `why_not` is then set to a sentence.
GBytes *locate_in_ir(Work *work, Commands *commands, GBytes *ir, char **why_not);

// For MIR that cannot be improved on, that is the input again.
GBytes *locate_in_mir(Work *work, Commands *commands, GBytes *mir);
