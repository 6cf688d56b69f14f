// -opt-bisect-limit=N has llc skip each optional pass after the first N runs of one.
#pragma once

#include "oracle/behaviour.h"
#include "stages/bisect.h"
#include "stages/work.h"

// One run of a pass, in LLVM's words.
typedef struct {
  char *pass;      // NULL if there is no such run
  size_t instance; // how often it had run on that function before
} Skipped;

void skipped_clear(Skipped *skipped);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Skipped, skipped_clear)

// The run after which the program misbehaves. `try_limited` builds `sample` with the command that
// it gets, and checks the program. With `command` itself, that misbehaves.
Skipped find_needed_run(Checker *checker, const Command *command, Sample sample,
                        Behaviour (*try_limited)(const Command *limited, void *data), void *data);

// The answer of a bisection in which good behaves.
Answer answer_of(const Checker *checker, Behaviour behaviour);
