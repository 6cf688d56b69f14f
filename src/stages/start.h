// From what the user gave to a text of IR or MIR, and commands that take it.
#pragma once

#include "stages/work.h"

// Gives `first` its text and its commands, and runs neither. If the user's command is a compiler's,
// `want` says what is asked of it, and the work gets its translation.
bool begin(Work *work, Want want, Reproducer *first);

// As with llvm-reduce, the name "test.sh" means the file in this folder. The caller frees the path.
char *script_path(const char *name);
