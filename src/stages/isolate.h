// Cuts a module of IR down to the function that fails, or to a few that include it. The search
// would find that too, but by deleting: llc would compile most of the module again and again.
#pragma once

#include "stages/work.h"

// `ir` itself if no part of it fails alone. The caller frees the result.
GBytes *isolate_failure(Work *work, const Commands *commands, GBytes *ir);
