// Times a tree of processes in a way that the machine's load does not change: the time that it
// computes or sleeps counts, and the time that it waits for a core does not.
#pragma once

#include "exec/run.h"

#include <sys/types.h>

enum { MOST_HELPERS = 4 };

// Processes outside the tree that work for it, as a warm llc does for a script.
typedef struct {
  pid_t running[MOST_HELPERS]; // 0 for one that is about to start
  size_t count;
  double finished_seconds; // of CPU time
} Helpers;

// Times are in seconds.
typedef struct {
  double timeout; // 0: none
  gint64 sampled; // when it last was, by g_get_monotonic_time()
  double watched; // leaves out time in which the reducer itself was suspended
  double idle;
  bool expired;
} Meter;

Meter meter_start(double timeout);

// Takes a sample of `root` (0: not started yet), its helpers and their descendants, if one is due.
// True once, when they have used up the timeout.
bool meter_expires(Meter *meter, pid_t root, const Helpers *helpers);

// Completes a run that has its ending and its CPU time.
void meter_finish(const Meter *meter, Run *run);
