// Finding the pass of the optimiser that shows what is kept. This asks only probe(), so it serves
// any criterion: a crash, a hang, a slow pass or wrong code.
#pragma once

#include "stages/work.h"

// Cuts the pipeline of an opt command to the fewest passes, and returns the IR from just before
// them. That is `ir` itself where no later IR will do. A reference that is an opt with the same
// pipeline is cut alike; any other stays as it is.
GBytes *locate_in_optimiser(Work *work, Commands *commands, GBytes *ir);

// The name of the last pass that the command runs, or NULL. The caller frees it.
char *optimiser_last_pass(const Command *command);
