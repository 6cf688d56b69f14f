// Rules of the IR that LLVM relies on, but that its verifier does not check. IR that breaks one may
// crash with the message of the user's bug, and be no bug at all.
#pragma once

#include "ir/model/module.h"

bool ir_breaks_unverified_rule(const Entity *function);
