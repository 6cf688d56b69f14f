// Where two commands begin to make different code of one input.
#pragma once

#include "llc/runner.h"
#include "oracle/test.h"

typedef struct {
  // The last point that both pipelines have and at which their code is the same; NULL if it differs
  // from the first on.
  const char *point;
  // The passes after which the code may first differ, as text for people. NULL if unknown.
  char *passes;
} Divergence;

// The commands must name their target. `error` is set only as runner_wait() sets it.
Divergence find_divergence(Runner *runner, const Setup *setup, GBytes *text, GError **error);
