// Forms of MIR that pass the verifier, but that an llc with assertions or a reviewer would refuse.
// They are found here apart from the code that is meant to avoid them.
#pragma once

#include "mir/model/module.h"

// What is wrong with `result` and was not wrong with `source`; NULL if nothing.
const char *find_new_flaw(const Module *source, const Module *result);
