// Cutting a program loose from the world outside it. It need not do the same afterwards: only the
// calls in it must be as good a test of the compiler as before.
#pragma once

#include "ir/model/module.h"

// What the program would print goes into a checksum in memory, and all that it lacks is defined.
void ir_make_standalone(IrModule *module);

// Whether it is a function that this file has made, and not the program's own.
bool ir_is_stand_in(const Phrase *function);

// Defines each variable that is only declared, as zero. Defines each such function too, unless it
// is an intrinsic or works on memory alone: it returns zero, or traps if it should never return.
void ir_define_missing(IrModule *module);
