// The loops, tries and handlers of a function, as one forest.
//
// Control enters a region only at its head, which dominates all its blocks. Two regions never
// overlap in part: one that begins inside another is nested in it. So in "for (;;) try { f(); }
// catch (...) { break; }" the handler is part of the loop. Unreachable blocks are in no region.
#pragma once

#include "mir/analysis/dominators.h"

#define NO_REGION SIZE_MAX

typedef enum {
  REGION_LOOP,    // a natural loop; a cycle with several ways in is none
  REGION_TRY,     // one group of a pad's invokes; its handler too, unless that is shared
  REGION_HANDLER, // what a pad dominates
} RegionKind;

typedef struct {
  RegionKind kind;
  bool shared; // several tries unwind to `pad`
  // Blocks, or NO_BLOCK.
  size_t head;
  size_t top_invoke;   // of a try; also its head, unless the try begins at a loop's header
  size_t pad;          // of a try or handler
  size_t continuation; // where control goes on afterwards, if it does
  // Regions.
  size_t parent;
  size_t end;   // the regions between this one and `end` are nested in it
  size_t depth; // 0 for a root
} Region;

typedef struct {
  Region *at; // in pre-order, with siblings in the order of their heads in the layout
  size_t count;
  size_t *innermost; // by block
  // The blocks that are in some region, sorted by `innermost` and then by position.
  size_t *blocks;
  size_t *starts; // by region, and one more: where its own are in `blocks`
} Regions;

Regions *regions_new(const Function *function);
void regions_free(Regions *regions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Regions, regions_free)

// The region's blocks that are in no region nested in it.
static inline BlockList region_own_blocks(const Regions *regions, size_t region) {
  return adjacent((Adjacency){regions->starts, regions->blocks}, region);
}

static inline BlockList region_blocks(const Regions *regions, size_t region) {
  size_t start = regions->starts[region];
  return (BlockList){regions->blocks + start, regions->starts[regions->at[region].end] - start};
}

// Whether `inner`, which may be NO_REGION, is `outer` or is nested in it.
static inline bool region_holds(const Regions *regions, size_t outer, size_t inner) {
  return inner >= outer && inner < regions->at[outer].end;
}
