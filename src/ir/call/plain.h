// Taking away what lets a right compiler differ from the interpreter.
#pragma once

#include "ir/model/module.h"

// Removes the fast-math flags and attributes, and splits each llvm.fmuladd in two.
void ir_make_math_exact(IrModule *module);

// Removes what promises something that the interpreter does not check, such as `noalias` and !tbaa:
// an edit could break such a promise unnoticed. Also removes `undef` and debug info.
void ir_drop_promises(IrModule *module);
