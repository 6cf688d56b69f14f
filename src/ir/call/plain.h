// Taking away what lets a right compiler differ from the interpreter.
#pragma once

#include "ir/model/module.h"

// Removes the fast-math flags and attributes, and splits each llvm.fmuladd in two.
void ir_make_math_exact(IrModule *module);

// Removes the promises about memory, such as `readonly` and !tbaa. The interpreter checks only some
// of them, so an edit could break one unnoticed. Also removes `undef` and debug info.
void ir_drop_promises(IrModule *module);
