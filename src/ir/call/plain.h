// Taking away what lets a right compiler differ from the interpreter.
#pragma once

#include "ir/model/module.h"

// Removes the fast-math flags and attributes, and splits each llvm.fmuladd in two.
void ir_make_math_exact(IrModule *module);

typedef struct {
  size_t count;
  char *last; // for a message: that promise, and what has it. The caller frees it.
} IrDropped;

// Removes the first `count` of the promises that the interpreter does not check, such as `readonly`
// and !alias.scope.
IrDropped ir_drop_unchecked_promises(IrModule *module, size_t count);

// Removes all promises about memory, also those that it checks, and `undef` and debug info.
void ir_drop_promises(IrModule *module);
