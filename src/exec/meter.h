// Times a tree of processes in a way that the machine's load does not change: the time that it
// computes or sleeps counts, and the time that it waits for a core does not.
#pragma once

#include "exec/run.h"

#include <sys/types.h>

// A supervisor's own times include those of its earlier runs.
typedef enum { METER_WHOLE_TREE, METER_BELOW_ROOT } MeterScope;

enum { METER_MOST_HELPERS = 4 };

// Processes outside the tree that work for it, as a warm llc does for a script.
typedef struct {
  pid_t running[METER_MOST_HELPERS]; // 0 for one that is about to start
  size_t count;
  double finished_seconds; // of CPU time
} Helpers;

typedef struct {
  MeterScope scope;
  Helpers helpers;
  gint64 due;      // of the next sample
  gint64 interval; // that ends at `due`
  double watched;  // seconds; leaves out time in which the reducer itself was suspended
  double idle;
  bool expired;
} Meter;

Meter meter_start(MeterScope scope);

// Takes a sample of `root` (0: not started yet) and its descendants if one is due. True once, when
// they have used up `timeout` (0: none).
bool meter_expires(Meter *meter, pid_t root, double timeout);

// Completes a run that has its ending and its CPU time.
void meter_finish(const Meter *meter, double timeout, Run *run);
