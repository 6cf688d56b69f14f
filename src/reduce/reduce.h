// Reduces one text, in one language and under one command, to a fixed point.
#pragma once

#include "reduce/config.h"

typedef struct {
  GBytes *text;    // the best result
  GBytes *control; // its control (see text/language.h), if it has one that shows the failure
  Size before;
  Size after;
} Reduction;

// Returns NULL, with `error` set, if the reduction could not start, or should not have: an input
// that was only run warm may prove at the end to be ERROR_NOT_INTERESTING. If it ended early
// (stopped, out of time, or the result could not be saved), returns the best so far *and* sets
// `error`.
Reduction *reduce(const ReduceConfig *config, GError **error);
void reduction_free(Reduction *reduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reduction, reduction_free)
