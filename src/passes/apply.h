// Runs a pass: counts its targets, and makes the candidate in which some of them are removed.
#pragma once

#include "passes/pass.h"

// An array of size_t: for each function, or once for the module, the targets up to its end.
GArray *pass_count_targets(const Pass *pass, const Module *module);
size_t target_total(const GArray *counts);

// The edited and repaired clone, which shares the functions that did not change. NULL if the edit
// is refused.
Module *pass_apply(const Pass *pass, const Module *source, const GArray *counts, Span chosen);
