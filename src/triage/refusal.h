// Tells a file or a command that llc will not take from a failure of the compiler.
#pragma once

#include "llc/runner.h"
#include "triage/witness.h"

// `response` is a failure of `request`, whose text is `witness` unless that is NULL. Sets `*reason`
// if llc never got as far as compiling. One cause gives the same reason on every input.
bool find_refusal(Runner *runner, const Request *request, const Response *response,
                  const Witness *witness, char **reason, GError **error);

// llc only warns of a processor or a feature that it does not know, as when "+experimental-zvfh"
// has become "+zvfh". If the witness then does not show its bug, that is no sign of a fix. Returns
// that reason, or NULL.
char *why_witness_is_moot(const Witness *witness, const Response *response);
