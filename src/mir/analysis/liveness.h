// Where a virtual register is live, one register at a time, at a cost that follows the size of its
// live range and not of the function.
#pragma once

#include "mir/analysis/def_use.h"

typedef struct Liveness Liveness;

// `cfg` must outlive it.
Liveness *liveness_new(const Function *function, const Cfg *cfg);
void liveness_free(Liveness *liveness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Liveness, liveness_free)

// Whether this is a read of `reg` that some path from the entry reaches without passing a
// definition.
bool read_is_undefined(Liveness *liveness, const Register *reg, const Site *site);
bool is_live_out(Liveness *liveness, const Register *reg, size_t block);
