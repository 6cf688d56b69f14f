// What the steps of a repair compare: an edited function and its source.
#pragma once

#include "mir/analysis/cfg.h"

typedef struct {
  Function *function;
  const Function *source;
  const Cfg *cfg; // once the repair has settled the function's blocks and edges
  const Cfg *source_cfg;
} Change;
