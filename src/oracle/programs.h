// Builds programs with one command, runs them, and compares them with the interpreter.
#pragma once

#include "ir/run/run.h"
#include "llc/runner.h"

typedef struct Programs {
  Runner *runner;
  const char *script; // --runner, or NULL
  GBytes *input;
  GStrv link_words;       // what the input needs
  GBytes *blank;          // see ir/run/batch.h
  double compile_seconds; // of the input
  double launch_seconds;  // of a program that does nothing
  bool counts_undefined;  // see wrong_result_count_undefined()
  char *obstacle;         // why the interpreter cannot run what an opt makes of the input, or NULL
  bool can_batch;
  bool has_batched;
  GHashTable *verdicts; // for wrong_result.c
} Programs;

typedef enum {
  CONDUCT_UNKNOWN, // it cannot be built, or the interpreter cannot say what is right
  CONDUCT_RIGHT,
  CONDUCT_WRONG,
} Conduct;

typedef struct {
  GBytes *text;
  IrRun *expected; // may be NULL
  Conduct conduct;
} Program;

Programs *programs_new(Runner *runner, const char *script, GBytes *input,
                       const char *const *link_words);
void programs_free(Programs *programs);

// Compiles the input with an llc or an opt, and gives that run. Fails with ERROR_CANNOT_BUILD if it
// does not compile, and with ERROR_USAGE if not even a program that does nothing can be run.
Response *programs_learn(Programs *programs, const Command *command, GError **error);

// What a program of so many steps of the interpreter should take to link and run; 0 if not known.
double programs_seconds(const Programs *programs, uint64_t steps);
// The native run of the input. `steps` may be 0. Fails with ERROR_CANNOT_BUILD if it does not link.
Response *programs_run_input(Programs *programs, const Command *llc, uint64_t steps,
                             GError **error);
// Sets the conduct of each Program in `list`.
bool programs_try(Programs *programs, const Command *command, const GPtrArray *list, Start start,
                  GError **error);

// With these, a run of the interpreter ends at a stop and at the time limit, as the runner's do.
// It is then IR_PAST_LIMIT, and runner_may_go_on() fails.
static inline IrRunOptions run_options(const Runner *runner) {
  return (IrRunOptions){.stop = runner_context(runner)->stop, .deadline = runner_deadline(runner)};
}

// Whether the interpreter came to the program's end.
static inline bool is_complete(const IrRun *run) {
  return run->ending == IR_EXITED || run->ending == IR_ABORTED;
}

// Whether a native run did what a complete one of the interpreter did.
bool behaves_as(const Run *native, const IrRun *expected);
