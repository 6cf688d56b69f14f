// The output files, and the cold runs that vouch for what they hold. For the pipeline's loop alone.
#pragma once

#include "stages/work.h"

// Makes `reproducer` the best so far, and brings the files up to date. While IR is the best, an
// output that is to be MIR holds it as a document.
void outputs_update(Work *work, const Reproducer *reproducer);

// Writes the result for the last time, also to a stream, and sets the reproduction's `path`.
void outputs_close(Work *work, const char *path);

// The output that would hold `reproducer` as it is, under a name that tells its language; or NULL.
// An input of MIR that is reduced in place counts whatever its name.
const char *outputs_path_for(const Work *work, const Reproducer *reproducer);

// Whether a cold run shows what is kept on the bytes that `path` would hold, under that name.
// `path` may be NULL. `start` is START_COLD or START_FRESH.
bool confirm(Work *work, const Reproducer *reproducer, const char *path, Start start);
