// All that the interpreter can do: instructions, intrinsics and the functions of the C library.
#pragma once

#include "ir/run/vm.h"

#include <gmp.h>

// How unknown bits in the operands of a lane reach its result.
typedef enum {
  SPREAD_EVERYWHERE,
  SPREAD_UPWARDS,  // as a carry does
  SPREAD_IN_PLACE, // each to the same bit
  SPREAD_AND,      // the same, but a known 0 in the other operand decides the bit
  SPREAD_OR,       // and here a known 1
  SPREAD_MOVED,    // those of the first operand move as its bits do
  SPREAD_COMPARED, // nowhere, if the known bits decide the comparison
  SPREAD_FLOAT,    // everywhere, except from a NaN
} Spread;

// A row of a table. Each table ends with a row that has no names.
struct Operation {
  // Separated by spaces. An intrinsic is without the types at its end: "@llvm.abs".
  const char *names;
  size_t inputs; // at least
  Action *action;
  // Reads what else the op needs from its text. False if its types do not fit. May be NULL.
  bool (*prepare)(Vm *vm, Op *op);

  // Of an operation that works lane by lane; see ir/run/lanes.h. It needs no `action` or `prepare`.
  void (*rule)(Lane *lane);
  Spread spread;
  bool is_signed; // the rule gets signed operands
  void (*exact)(mpz_ptr result, mpz_srcptr first, mpz_srcptr second);
  double (*unary)(double);
  double (*binary)(double, double);
};

extern const Operation ACCESS_OPERATIONS[], CONTROL_OPERATIONS[], FLOAT_OPERATIONS[],
    INTEGER_OPERATIONS[], LIBRARY_OPERATIONS[], MASKED_OPERATIONS[], OUTPUT_OPERATIONS[],
    STRUCTURE_OPERATIONS[], VARIADIC_OPERATIONS[];

// By an opcode, or by the name of a function with its "@". NULL if there is none.
const Operation *operation_find(const char *name);
// Makes it the op's. If the op does not fit, the run ends.
bool operation_adopt(Vm *vm, Op *op, const Operation *operation);
Action *operation_action(const Operation *operation);
