// A *step* is one run of a pass on one module, function or loop. With -opt-bisect-limit, opt and
// llc number their steps from 1, list them, and skip those after the limit. Passes that cannot be
// skipped, such as coro-split, take no steps.
#pragma once

#include "llc/runner.h"
#include "stages/bisect.h"

// Has the command list its steps, and skip none.
#define LIST_STEPS "-opt-bisect-limit=-1"

void stop_after_step(Command *command, size_t step);

// The number of the last step that such a run lists. If it crashed or hung, it did so in that one.
size_t last_step(const Run *run);

typedef struct {
  const char *pass; // interned, as the list calls it; NULL if that part of a long list was cut out
  size_t instance;  // how often that pass had run on the same function before
} Step;

Step find_step(const Run *run, size_t number);

// The step with which things go bad, given that they are after the last. `ask` is about a command
// that stops after a step. 0 if they are bad without any step, or if no single one can be told.
size_t find_guilty_step(size_t last, Answer (*ask)(size_t step, void *data), void *data);
