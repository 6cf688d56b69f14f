// Which llc a command runs.
#pragma once

#include "exec/run.h"

// Where llc stands in `command`, after any wrapper such as `env`; 0 if no word looks like llc.
size_t llc_position(const char *const *command);

// What `llc --version` says of the build, less the host's CPU and the list of targets.
char *llc_version(const char *const *command, const RunOptions *options, GError **error);
