// Finding the pass of the optimiser that shows what is kept. That may be a crash, a hang, a slow
// pass or wrong code.
#pragma once

#include "stages/work.h"

// Cuts the pipeline of an opt command to the fewest passes, and returns the IR from just before
// them. That is `ir` itself where no later IR will do. A reference that is an opt with the same
// pipeline is cut alike; any other stays as it is.
GBytes *locate_in_optimiser(Work *work, Commands *commands, GBytes *ir);
// The same, but `shows` is asked in place of the work's criterion.
GBytes *locate_in_optimiser_by(Work *work, Commands *commands, GBytes *ir,
                               bool (*shows)(const Commands *commands, GBytes *ir, void *data),
                               void *data);

// The name of the last pass that the command runs, or NULL. The caller frees it.
char *optimiser_last_pass(const Command *command);
