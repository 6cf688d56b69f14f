#include "reduce/sweep.h"

#include <glib.h>
#include <math.h>

enum {
  PARTS_IN_COARSE_LAP = 32,
  FINEST_COARSE_GRAIN = 4, // below this, a coarse lap would cost more runs than it makes cheap
  GRAIN_DIVISOR = 4,       // at least so much finer is each lap
};

static size_t grain_for(size_t count, size_t coarsest) {
  size_t grain = MIN(count / PARTS_IN_COARSE_LAP, coarsest);
  return grain < FINEST_COARSE_GRAIN ? 1 : grain;
}

Sweep sweep_start(size_t count, size_t granularity) {
  size_t group = granularity < sizeof(size_t) * CHAR_BIT ? count >> granularity : 0;
  return (Sweep){
      .count = count, .grain = grain_for(count, group), .end = count, .group = MAX(group, 1)};
}

Sweep sweep_start_singly(size_t count) {
  return (Sweep){.count = count, .grain = 1, .end = count, .singly = true};
}

static size_t trial_size(const Sweep *sweep) {
  if (sweep->singly)
    return 1;
  size_t size = sweep->suspects ? sweep->suspects / 2 : MIN(sweep->group, sweep->end);
  return sweep->limit ? MIN(size, sweep->limit) : size;
}

size_t sweep_first(const Sweep *sweep) {
  return sweep->end - trial_size(sweep);
}

static void keep_suspects(Sweep *sweep) {
  sweep->end -= sweep->suspects;
  sweep->suspects = 0;
  double expected = sqrt((double)MIN(sweep->group, sweep->end) * (double)(sweep->run + 1));
  sweep->group = MAX((size_t)lround(expected), sweep->grain);
  sweep->run = 0;
}

static void move_on(Sweep *sweep) {
  sweep->limit = 0;
  if (sweep->suspects > 0 && sweep->suspects <= sweep->grain)
    keep_suspects(sweep);
  if (sweep->end > 0 || sweep->grain == 1)
    return;
  size_t grain = grain_for(sweep->count, sweep->grain / GRAIN_DIVISOR);
  *sweep = (Sweep){.count = sweep->count,
                   .grain = grain,
                   .end = sweep->count,
                   .group = MAX(sweep->grain / 2, grain)};
}

void sweep_accept(Sweep *sweep, size_t count) {
  size_t size = trial_size(sweep);
  sweep->count = count;
  // The edit may have taken other items with it.
  sweep->end = MIN(sweep->end - size, count);
  sweep->run += size;
  if (sweep->suspects)
    sweep->suspects = MIN(sweep->suspects - size, sweep->end);
  else
    sweep->group = 2 * size;
  move_on(sweep);
}

void sweep_reject(Sweep *sweep) {
  sweep->suspects = trial_size(sweep);
  move_on(sweep);
}

void sweep_narrow(Sweep *sweep) {
  sweep->limit = trial_size(sweep) / 2;
}
