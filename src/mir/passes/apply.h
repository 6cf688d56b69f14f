// Runs a pass: counts its items, and makes the candidate in which some of them are removed.
#pragma once

#include "mir/passes/pass.h"

// An array of size_t: for each function, or once for the module, the items up to its end.
GArray *pass_count_items(const MirPass *pass, size_t alternative, const Module *module);

// The edited and repaired clone, which shares the functions that did not change. NULL if the edit
// is refused.
Module *pass_apply(const MirPass *pass, size_t alternative, const Module *source,
                   const GArray *counts, Span chosen);
