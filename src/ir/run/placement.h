// Follows the numbers that a program works out from addresses.
//
// Some of them are fixed, such as the distance between two addresses in one object, or the bits
// below an object's alignment. Others depend on where objects are placed, such as the distance
// between two objects or a hash of an address. Those get ORIGIN_PLACEMENT, and so does all that is
// worked out from them. To branch on one or to print it is a choice; see IrRun.
#pragma once

#include "ir/run/lanes.h"

// The origin of the `result` that the lane's rule has made. `inputs` has the first cell of each of
// MOST_LANE_INPUTS operands, and zeros for those that the operation lacks.
uint32_t placement_origin(const Vm *vm, const Lane *lane, const Cell *inputs, uint64_t result);
