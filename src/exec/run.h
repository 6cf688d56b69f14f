// One run of a command: from an argv, in a process group of its own, with stdin from /dev/null.
// Nothing that it started outlives it.
#pragma once

#include "base/stop.h"

#include <glib.h>
#include <stdbool.h>

// Zero is each field's default.
typedef struct {
  // Seconds of CPU time, so that load changes no result; 0: none. Time in which the command sleeps
  // counts too, but not time in which it waits for a core.
  double timeout;
  size_t memory_limit;         // bytes of data per process; 0: none
  bool keep_debug_environment; // leave symbolised stack traces and core dumps on
  Stop *stop;                  // may be NULL
} RunOptions;

typedef enum {
  ENDING_EXIT,
  ENDING_SIGNAL,
  ENDING_TIMEOUT,
} Ending;

// Of a stream longer than this, the first and last halves are kept.
enum { RUN_OUTPUT_LIMIT = 16 << 20 };

typedef struct {
  Ending ending;
  int code; // the exit status or the signal; 0 after a timeout
  double cpu_seconds;
  double idle_seconds; // roughly how long it slept; with `cpu_seconds`, what `timeout` limits
  double wall_seconds;
  GString *out;
  GString *err;
  bool truncated; // a stream went past RUN_OUTPUT_LIMIT: have large results written to a file
} Run;

// Runs `argv` as it is and waits for it. Fails with ERROR_USAGE, naming the cause, if the program
// cannot be run, or with ERROR_STOPPED or ERROR_SYSTEM.
Run *run_command(const char *const *argv, const RunOptions *options, GError **error);
// An exit with status 0 and no output.
Run *run_new(void);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

// Sets the ending from a status as wait() gives it.
void run_set_status(Run *run, int status);

bool run_succeeded(const Run *run);
// "exit status 1", "signal 11 (Segmentation fault)" or "timeout".
char *run_describe_ending(const Run *run);
// The last `lines` lines of stderr, or of stdout if that is empty, as valid UTF-8.
char *run_output_tail(const Run *run, size_t lines);
