#include "exec/meter.h"

#include "exec/linux/tree.h"

// Most runs end before their first sample. A long one is sampled less and less often.
#define SHORTEST_INTERVAL 0.05
#define INTERVAL_SHARE 0.05 // of the time so far

// For a process that is stuck in the kernel, or starved.
enum { BACKSTOP_FACTOR = 20, BACKSTOP_SECONDS = 30 };

Meter meter_start(double timeout) {
  return (Meter){.timeout = timeout, .sampled = g_get_monotonic_time()};
}

bool meter_expires(Meter *meter, pid_t root, const Helpers *helpers) {
  gint64 now = g_get_monotonic_time();
  double interval = MAX(SHORTEST_INTERVAL, INTERVAL_SHARE * meter->watched);
  double passed = (double)(now - meter->sampled) / G_USEC_PER_SEC;
  if (passed < interval)
    return false;
  // If much more has passed, the reducer was not looking, and one sample cannot tell of it all.
  passed = MIN(passed, 2 * interval);
  Tree sample = {.cpu_seconds = helpers->finished_seconds};
  tree_add(&sample, root);
  for (size_t i = 0; i < helpers->count; i++)
    tree_add(&sample, helpers->running[i]);
  meter->sampled = now;
  meter->watched += passed;
  if (!sample.is_busy)
    meter->idle += passed;
  if (meter->expired || meter->timeout <= 0)
    return false;
  meter->expired = sample.cpu_seconds + meter->idle > meter->timeout ||
                   meter->watched > BACKSTOP_FACTOR * meter->timeout + BACKSTOP_SECONDS;
  return meter->expired;
}

void meter_finish(const Meter *meter, Run *run) {
  run->idle_seconds = meter->idle;
  // Ending between two samples does not save a run that was over its time.
  if (meter->expired || (meter->timeout > 0 && run->cpu_seconds > meter->timeout)) {
    run->ending = ENDING_TIMEOUT;
    run->code = 0;
  }
}
