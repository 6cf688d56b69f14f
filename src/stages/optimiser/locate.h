// Finding the pass of the optimiser that shows what is kept. That may be a crash, a hang, a slow
// pass or wrong code.
#pragma once

#include "stages/work.h"

// Cuts the pipeline of an opt command to the fewest passes, and returns the IR from just before
// them. That is `ir` itself where no later IR will do. A reference that is an opt with the same
// pipeline is cut alike; any other stays as it is.
GBytes *locate_in_optimiser(Work *work, Commands *commands, GBytes *ir);
// The same, but `shows` is asked in place of the work's criterion.
typedef bool Shows(const Commands *commands, GBytes *ir, void *data);
GBytes *locate_in_optimiser_by(Runner *runner, Commands *commands, GBytes *ir, Shows *shows,
                               void *data, GError **error);
// For a caller that will reduce the IR and then ask again. On large IR this tries only to find a
// single pass, which takes a few runs. Dropping passes takes dozens, and is better done afterwards.
GBytes *locate_before_reducing(Work *work, Commands *commands, GBytes *ir);
