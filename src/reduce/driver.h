// A reduction under way: it tests the schedule's candidates, and saves those that are accepted.
#pragma once

#include "reduce/config.h"
#include "reduce/schedule.h"

typedef struct {
  const ReduceConfig *config;
  Runner *runner;
  const Notes *notes;
  Oracle *oracle;
  Schedule schedule;
  const void *input; // its model
  GArray *results;   // of Accepted
  const void *start; // the model that the search under way began with
  GBytes *control;
  double last_commit;
} Driver;

// Makes the last of the results the best, and saves it.
bool driver_publish(const Driver *driver, GError **error);
// Adds a result, and publishes it.
bool driver_accept(const Driver *driver, GBytes *text, Size size, GError **error);

// Goes on from the best result, to a fixed point or the time limit.
bool driver_search(Driver *driver, GError **error);
