// Reduces one text, in one language and under one command, to a fixed point.
#pragma once

#include "reduce/config.h"

typedef struct {
  GBytes *text; // the best result
  Size size;
  GBytes *control;  // its control (see text/language.h), if it has one
  bool is_finished; // the runner's deadline has not cut the search short
} Reduction;

// NULL on an error, and without one if the test rejects the input itself.
Reduction *reduce(const ReduceConfig *config, GError **error);
void reduction_free(Reduction *reduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reduction, reduction_free)
