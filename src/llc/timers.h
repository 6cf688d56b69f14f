// What -time-passes makes llc or opt print.
#pragma once

#include "exec/run.h"

// All the runs of one pass or analysis together, in CPU time. All is zero if it did not run.
typedef struct {
  const char *pass; // interned, and as the timers name it: "Loop Strength Reduction"
  double seconds;
  double share; // of the time of all passes, from 0 to 1
} PassTime;

// With NULL, the same as timers_slowest().
PassTime timers_find(const Run *run, const char *pass);
PassTime timers_slowest(const Run *run);
