// -opt-bisect-limit=N has llc or opt skip each optional pass after the first N runs of one.
#pragma once

#include "oracle/behaviour.h"
#include "stages/bisect.h"
#include "stages/work.h"

// One run of a pass, in LLVM's words.
typedef struct {
  size_t number;   // the least limit at which the program misbehaves
  char *pass;      // NULL if there is no such run
  char *unit;      // what it ran on, such as "function (f)"
  size_t instance; // how often it had run on that before
} Skipped;

void skipped_clear(Skipped *skipped);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Skipped, skipped_clear)

// A copy of `command` with that limit.
Command *with_limit(const Command *command, size_t limit);

// `try_limited` builds `sample` with the command that it gets, and checks the program. With
// `command` itself, that misbehaves.
Skipped find_needed_run(Checker *checker, const Command *command, Sample sample,
                        Behaviour (*try_limited)(const Command *limited, void *data), void *data);

// The answer of a bisection in which good behaves.
Answer answer_of(const Checker *checker, Behaviour behaviour);
