// Asking an opt which passes it runs. The caller frees each result. A failure to run goes to the
// work's error.
#pragma once

#include "stages/work.h"

// The pipeline as the command names it, with "default<O2>" for -O2. Empty if it names none.
char *opt_pipeline(const Command *command);
// Replaces it. An empty one runs no pass.
void opt_set_pipeline(Command *command, const char *pipeline);
// Whether the reference is an opt with the pipeline of the command.
bool opt_pipeline_is_shared(const Commands *commands);

// A *step* is one run of a pass on one module, function or loop. opt numbers its steps from 1, and
// skips those after the one that this flag names. Passes that cannot be skipped, such as
// coro-split, take no steps.
#define STEP_LIMIT_FLAG "opt-bisect-limit"

// Maps the number of each step that the command takes on `ir` to its pass, as opt calls it there.
// The last is the one in which opt crashed or hung, if it did. An entry is NULL at 0, and where
// there were too many to record.
GPtrArray *opt_steps(Work *work, const Command *command, GBytes *ir);

// The command's pipeline, with names such as "default<O2>" replaced by the passes that they stand
// for. Release 13 cannot print those, so there they are guessed from what it runs.
char *opt_spelled_out(Work *work, const Command *command, GBytes *ir);

// What the command makes of `ir`, as text; NULL if it fails.
GBytes *opt_output(Work *work, const Command *command, GBytes *ir);
