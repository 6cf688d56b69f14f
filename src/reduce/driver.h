// A reduction under way: it tests the schedule's candidates, and keeps those that are accepted.
#pragma once

#include "reduce/config.h"
#include "reduce/schedule.h"

typedef struct {
  GBytes *text;
  Size size;
} Accepted;

typedef struct {
  const ReduceConfig *config;
  Runner *runner;
  const Notes *notes;
  Verifier *verifier;
  Oracle *oracle;
  Schedule schedule;
  Accepted start;    // the input, or the part of it that fails
  const void *input; // its model
  Accepted best;
  double last_commit;
} Driver;

// Has the verifier check the start, unless it has.
bool driver_check_start(const Driver *driver, GError **error);

// Makes `result` the best, and says so.
bool driver_accept(Driver *driver, const Accepted *result, GError **error);
// Counts the verdict on a candidate of `pass`, and accepts the candidate if it is interesting.
bool driver_commit(Driver *driver, const Pass *pass, const Accepted *candidate, const Trial *trial,
                   GError **error);

// Goes from the start to a fixed point or the deadline.
bool driver_search(Driver *driver, GError **error);
