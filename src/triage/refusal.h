// Tells a file or a command that llc will not take from a failure of the compiler.
#pragma once

#include "llc/runner.h"
#include "triage/witness.h"

// `response` is a failure of `request`, whose text is `witness` unless that is NULL. Sets `*reason`
// if llc never got as far as compiling. One cause gives the same reason on every input.
bool find_refusal(Runner *runner, const Request *request, const Response *response,
                  const Witness *witness, char **reason, GError **error);

// The reason why `response`, which is the witness's run under `command`, is no sign of a fix
// although it does not show the bug; NULL if there is none. The caller frees it.
char *why_witness_is_moot(Runner *runner, const Witness *witness, const Command *command,
                          const Response *response);
