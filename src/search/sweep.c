#include "search/sweep.h"

#include <glib.h>
#include <math.h>

Sweep sweep_start(size_t count, size_t granularity) {
  size_t group = granularity < sizeof(size_t) * CHAR_BIT ? count >> granularity : 0;
  return (Sweep){.end = count, .group = MAX(group, 1)};
}

static size_t trial_size(const Sweep *sweep) {
  return sweep->suspects ? sweep->suspects / 2 : MIN(sweep->group, sweep->end);
}

size_t sweep_first(const Sweep *sweep) {
  return sweep->end - trial_size(sweep);
}

static void keep_lone_suspect(Sweep *sweep) {
  if (sweep->suspects != 1)
    return;
  sweep->end--;
  sweep->suspects = 0;
  double expected = sqrt((double)MIN(sweep->group, sweep->end) * (double)(sweep->run + 1) / 2);
  sweep->group = MAX((size_t)expected, 1);
  sweep->run = 0;
}

void sweep_accept(Sweep *sweep, size_t count) {
  size_t size = trial_size(sweep);
  sweep->end -= size;
  sweep->run += size;
  if (sweep->suspects)
    sweep->suspects -= size;
  else
    sweep->group = 2 * size;
  // The edit took other targets with it, so what was known of the rest no longer holds.
  if (count < sweep->end) {
    sweep->end = count;
    sweep->suspects = MIN(sweep->suspects, count);
  }
  keep_lone_suspect(sweep);
}

void sweep_reject(Sweep *sweep) {
  sweep->suspects = trial_size(sweep);
  keep_lone_suspect(sweep);
}
