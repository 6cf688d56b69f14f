// At some points llc prints MIR that it cannot read back, or cannot assemble.
#pragma once

#include "stages/work.h"

// Runs `printer`, which stops early, and mends its MIR as far as the commands need to read it. NULL
// if nothing was printed. If the MIR stays unreadable, sets `*complaint`, which the caller frees.
// `error` is set only as runner_wait() sets it.
GBytes *print_mir(Runner *runner, const Command *printer, const Commands *readers, Sample sample,
                  char **complaint, GError **error);
