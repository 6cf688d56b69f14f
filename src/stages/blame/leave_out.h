// Finds the pass without which a program behaves. -opt-bisect-limit does not reach every pass, but
// -stop-before=P and then -start-after=P leaves out any.
#pragma once

#include "oracle/behaviour.h"
#include "stages/blame/blame.h"
#include "stages/work.h"

// `command` compiles `sample` so that the program misbehaves; `rest`, which may be NULL, is the
// object with all else in it. If there is such a pass, sets `pass`, `hiding`, `before` and
// `after`, and returns the point of that pass.
const char *find_pass(Checker *checker, const Command *command, Sample sample, GBytes *rest,
                      Blame *blame);

// A copy of `command` that starts at that point; `flag` is "start-before" or "start-after".
Command *starting_at(const Command *command, const char *flag, const char *point);
