#pragma once

#include "mir/analysis/cfg.h"

// By block. An unreachable block has NO_BLOCK everywhere; so has the entry's `immediate`.
typedef struct {
  size_t *immediate;
  // A block dominates exactly those whose `number` is in [number, number + size).
  size_t *number;
  size_t *size;
} Dominators;

Dominators *dominators_new(const Cfg *cfg);
void dominators_free(Dominators *dominators);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dominators, dominators_free)

// A block dominates itself. False if either is unreachable.
bool dominates(const Dominators *dominators, size_t upper, size_t lower);
