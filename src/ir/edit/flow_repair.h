// The first step of the commit.
#pragma once

#include "ir/model/function.h"

// Removes the blocks that nothing leads to and the gaps in the others, and gives each PHI one value
// for each edge.
void ir_repair_flow(IrFunction *function);
