// The names of a function's values and labels. New values are %a to %z, %aa and so on, and new
// labels bb0, bb1 and so on.
#pragma once

#include "ir/model/function.h"

// A name that the function has never had. Until something defines it, it is a lost value, for
// which the commit finds a stand-in.
const Phrase *ir_new_value(IrFunction *function);
const Phrase *ir_new_label(IrFunction *function);

// The last step of the commit. Numbers must stay in sequence, so if the edit has left a gap, all
// numbered values and labels get names. Block addresses and machine code follow.
void ir_write_back(IrFunction *function);
