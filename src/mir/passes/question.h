// Asking llc how the target writes a jump and a return, where the input has no example.
#pragma once

#include "mir/model/module.h"

// A file of IR; NULL if no edit of the module can need what it would show.
GBytes *question_new(const Module *module);
// The same file, needed or not, for the instruction set of one of its functions.
GBytes *question_about(const Module *module, const Function *function);
// `answer` is the MIR that llc made of the question. NULL if it cannot be read.
Module *module_with_answer(const Module *module, GBytes *answer);
