// Builds programs with one command, runs them, and compares them with the interpreter.
#pragma once

#include "oracle/wrong_result.h"

struct Programs {
  Runner *runner;
  const char *script; // --runner, or NULL
  GBytes *input;
  GStrv link_words;       // what the input needs
  GBytes *blank;          // see ir/run/batch.h
  double compile_seconds; // of the input
  double launch_seconds;  // of a program that does nothing
  bool counts_undefined;  // see wrong_result_count_undefined()
  char *obstacle;         // see wrong_result_obstacle()
  bool can_batch;
  bool has_batched;
  GHashTable *verdicts;
};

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
                       const char *const *link_words, double compile_seconds);
// `command`, made to print an object file or, if it is an opt, IR. The caller frees it.
Command *programs_compiler(const Command *command);
// Fails with ERROR_USAGE if not even a program that does nothing can be linked and run.
bool programs_calibrate(Programs *programs, const Command *llc, GError **error);

// As wrong_result_seconds().
double programs_seconds(const Programs *programs, uint64_t steps);
// One program by itself, which took the interpreter so many steps (0: unknown). Unless `*built`,
// the response is that of the tool that failed.
Response *programs_run(Programs *programs, const Command *llc, GBytes *text, Start start,
                       uint64_t steps, bool *built, GError **error);
// Sets the conduct of each Program in `list`.
bool programs_try(Programs *programs, const Command *command, const GPtrArray *list, Start start,
                  GError **error);
