#pragma once

#include "mir/model/function.h"

// Whether each block belongs to one funclet at most, the function's own body counting as one.
// Control leaves a funclet only by unwinding, CATCHRET or CLEANUPRET. The verifier does not check
// this, but passes that colour funclets assert it. True if the function has no funclets.
bool funclets_are_apart(const Function *function);
