#pragma once

#include "oracle/oracle.h"
#include "triage/digest.h"

// A digest of all that decides a result besides the input: the command, the program's code and this
// release. It is equal on machines that have the same build of llc. Fails with ERROR_USAGE if the
// program cannot be run.
bool setup_digest(const OracleConfig *test, Digest *digest, GError **error);
