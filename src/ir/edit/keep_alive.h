// The back end discards a value that has no use, and its failure with it. So a value that loses
// its last use in an edit gets a neutral one.
#pragma once

#include "ir/model/function.h"

// The last such value is returned, if the function's result is not needed for another. The rest
// are stored through an argument. `defined` is the set of the values that exist.
void ir_keep_alive(IrFunction *function, GHashTable *defined);
// Whether the instruction has the form of such a store.
bool ir_only_keeps_alive(const IrFunction *function, const IrInstruction *instruction);
