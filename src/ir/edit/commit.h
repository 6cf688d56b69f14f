// Mending an edited function. A value is *lost* if its definition has gone and it still has uses.
// These get a *stand-in*.
#pragma once

#include "ir/model/function.h"

// Where the first choice cannot be had, the next is taken: a new argument, an argument that the
// function has, zero, and last `poison`.
typedef enum {
  STAND_IN_OLD_ARGUMENT, // a new one only if there is none of that type
  STAND_IN_NEW_ARGUMENT, // one for each lost value, so that the back end can fold nothing
  STAND_IN_ZERO,         // but an address is still an argument, and a divisor is one
} StandIn;

typedef struct {
  StandIn stand_in;
  // Slices the function: a value that has lost its last use is returned or stored, so that the back
  // end does not discard it, and a parameter that has lost its last use goes.
  bool slices;
} IrRepair;

// Mends the function and writes it into its module; after that it can only be freed. False if it
// cannot be mended.
bool ir_function_commit(IrFunction *function, IrRepair repair);
