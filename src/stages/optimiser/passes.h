// Asking an opt which passes it runs. The caller frees each result. Nothing is run once `*error` is
// set, and it is set only as runner_wait() sets it.
#pragma once

#include "stages/work.h"

// The pipeline as the command names it, with "default<O2>" for -O2. Empty if it names none.
char *opt_pipeline(const Command *command);
// The name of its last pass, or NULL.
char *opt_last_pass(const Command *command);
// Replaces the pipeline. An empty one runs no pass.
void opt_set_pipeline(Command *command, const char *pipeline);
// Whether the reference is an opt with the pipeline of the command.
bool opt_pipeline_is_shared(const Commands *commands);

// A run of the command that lists its steps, as steps.h has them. NULL after an error.
Response *opt_list_steps(Runner *runner, const Command *command, GBytes *ir, GError **error);

// The command's pipeline, with names such as "default<O2>" replaced by the passes that they stand
// for. Release 13 cannot print those, so there they are guessed from what it runs.
char *opt_spelled_out(Runner *runner, const Command *command, GBytes *ir, GError **error);

// What the command makes of `ir`, as text; NULL if it fails.
GBytes *opt_output(Runner *runner, const Command *command, GBytes *ir, GError **error);
