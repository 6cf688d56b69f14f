// Grows regions from the inside out. regions.c says which there are; this finds their blocks.
#pragma once

#include "mir/analysis/regions.h"

// What is known of a function before any region is.
typedef struct {
  const Function *function;
  Cfg *cfg;
  Dominators *dominators;
  size_t *tree_order; // the reachable blocks, in pre-order of the dominator tree
  size_t *lateness;   // by block: its place in the reverse post-order of the CFG
  Adjacency arrivals; // the reachable predecessors, in `tree_order`
} Flow;

Flow *flow_new(const Function *function);
void flow_free(Flow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)

// The predecessors of `block` that `dominator` dominates, in `tree_order`.
BlockList arrivals_under(const Flow *flow, size_t block, size_t dominator);

// Several regions can begin at one block. This is their order, from the innermost out.
typedef enum { LAYER_TRY, LAYER_LOOP, LAYER_TRY_ROUND_LOOP, LAYER_HANDLER } Layer;

typedef struct {
  Region region; // its kind, head, top invoke, pad and whether that is shared
  Layer layer;
  BlockList ends; // a loop's latches or a try's invokes, from which the walk back starts
} Seed;

// `seeds` is an array of Seed.
Regions *build_regions(const Flow *flow, const GArray *seeds);
