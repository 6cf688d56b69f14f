// A reduction under way: it tests the schedule's candidates, and keeps those that are accepted.
#pragma once

#include "reduce/config.h"
#include "reduce/results.h"
#include "reduce/schedule.h"

typedef struct {
  const ReduceConfig *config;
  Runner *runner;
  const Notes *notes;
  Verifier *verifier;
  Oracle *oracle;
  Schedule schedule;
  GArray *results;   // of Accepted
  const void *input; // the model of the first of them
  const void *start; // the model that the search under way began with
  double last_commit;
} Driver;

// Has the verifier check the first of the results, unless it has.
bool driver_check_start(const Driver *driver, GError **error);

// Says that the last of the results is the best.
bool driver_publish(const Driver *driver, GError **error);
// Adds a result, and publishes it.
bool driver_accept(const Driver *driver, const Accepted *result, GError **error);
// Counts the verdict on a candidate of `pass`, and accepts the candidate if it is interesting.
bool driver_commit(Driver *driver, const Pass *pass, const Accepted *candidate, const Trial *trial,
                   GError **error);

// Goes on from the best result, to a fixed point or the deadline.
bool driver_search(Driver *driver, GError **error);
