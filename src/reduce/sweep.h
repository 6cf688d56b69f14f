// Chooses which of a pass's items to try to remove next.
//
// A sweep goes from the last item to the first, since uses come after definitions. It tries a
// group; if that fails, it bisects the group until a part that must stay is found, and returns the
// untested rest to the pool. The size of the next group follows how far apart such parts have been.
// This is group testing: about log2(n / k) runs for each of k needed items among n.
//
// With many items, each run is slow. So the first laps stop bisecting at coarse parts, and leave
// the fine work for when most of the input has gone. The last lap goes down to single items: a
// sweep in which nothing is accepted has tried every item alone.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  size_t count;
  size_t grain;    // this lap does not split so few items
  size_t end;      // the items from here on are decided, for this lap
  size_t suspects; // of so many items before `end`, one must stay; 0 if nothing is known
  size_t group;    // how many to try when there are no suspects
  size_t run;      // how many have gone since the last that had to stay
  size_t limit;    // if not 0, the next group has no more items than this
  bool singly;     // no groups are tried
} Sweep;

// The first group is all the items, halved `granularity` times.
Sweep sweep_start(size_t count, size_t granularity);
// Tries each item alone.
Sweep sweep_start_singly(size_t count);

static inline bool sweep_is_done(const Sweep *sweep) {
  return sweep->end == 0;
}

// The first item to try; the others follow it up to `end`.
size_t sweep_first(const Sweep *sweep);

// `count` is how many items there are now.
void sweep_accept(Sweep *sweep, size_t count);
void sweep_reject(Sweep *sweep);
// Passes over a group of several items, with no verdict on it, and goes on to half of it.
void sweep_narrow(Sweep *sweep);
