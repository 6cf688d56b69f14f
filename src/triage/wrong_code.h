// A miscompile has no message, so its signature is made from what its reduction has found.
#pragma once

#include "stages/pipeline.h"
#include "triage/failure.h"

// The guilty pass, and the operations of the small program. `target` may be NULL.
const Failure *wrong_code_failure(const Reproduction *reproduction, const char *target);
