// Which of LLVM's back ends compiles an input.
#pragma once

#include "llc/command.h"

// The back end for a triple or an architecture: "riscv" for "riscv64-linux-gnu". Interned, and safe
// as part of a file's name. NULL for NULL.
const char *target_of_triple(const char *triple);

// As the command's flags say, or else the triple in `text`; NULL if neither does.
const char *target_of(const Command *command, GBytes *text);
