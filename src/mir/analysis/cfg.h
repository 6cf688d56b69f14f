// A snapshot of a function's control-flow graph, with blocks as their positions.
#pragma once

#include "mir/model/function.h"

#define NO_BLOCK SIZE_MAX

typedef struct {
  const size_t *at;
  size_t count;
} BlockList;

typedef struct {
  size_t *starts; // block b's edges are targets[starts[b]] up to targets[starts[b + 1]]
  size_t *targets;
} Adjacency;

typedef struct {
  size_t count;
  Adjacency successors;
  Adjacency predecessors;
  // A depth-first search from the entry. The lists hold only the blocks that it reaches.
  size_t reached;
  size_t *pre_order;
  size_t *post_order;
  size_t *pre_number; // by block; NO_BLOCK if unreachable
  size_t *parent;     // by block
} Cfg;

Cfg *cfg_new(const Function *function);
void cfg_free(Cfg *cfg);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cfg, cfg_free)

static inline BlockList adjacent(Adjacency edges, size_t block) {
  return (BlockList){edges.targets + edges.starts[block],
                     edges.starts[block + 1] - edges.starts[block]};
}

static inline BlockList cfg_successors(const Cfg *cfg, size_t block) {
  return adjacent(cfg->successors, block);
}

static inline BlockList cfg_predecessors(const Cfg *cfg, size_t block) {
  return adjacent(cfg->predecessors, block);
}

static inline bool cfg_reaches(const Cfg *cfg, size_t block) {
  return cfg->pre_number[block] != NO_BLOCK;
}

// For each block, those of `sources` that lead to it, in the order of `sources`.
Adjacency cfg_reverse(const Cfg *cfg, BlockList sources);

// An array of `count` times NO_BLOCK; the caller frees it.
size_t *no_blocks(size_t count);
