#pragma once

#include "triage/triage.h"

// A digest of all that decides a result besides the input: the command and the program's
// code. It is equal on machines that have the same build of llc. Fails with ERROR_USAGE if the
// program cannot be run.
bool setup_digest(Runner *runner, const TriageConfig *config, Digest *digest, GError **error);
