// One run of a command: how it ended, what it cost and what it wrote.
#pragma once

#include <glib.h>
#include <stdbool.h>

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
  double idle_seconds; // roughly how long it slept; with `cpu_seconds`, what a timeout limits
  size_t peak_bytes;   // resident, in its largest process; 0 for a warm llc
  bool warm;
  GString *out;
  GString *err;
  bool truncated;  // a stream went past RUN_OUTPUT_LIMIT: have large results written to a file
  GBytes *product; // that file, if one was asked for and written
} Run;

// An exit with status 0 and no output.
Run *run_new(void);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

// Sets the ending from a status as wait() gives it.
void run_set_status(Run *run, int status);

// The time that a timeout limits.
double run_seconds(const Run *run);
bool run_succeeded(const Run *run);
// "exit status 1", "signal 11 (Segmentation fault)" or "timeout".
char *run_describe_ending(const Run *run);
// The last `lines` lines of stderr, or of stdout if that is empty, as valid UTF-8.
char *run_output_tail(const Run *run, size_t lines);
