// What the words of an llc command mean.
#pragma once

#include "exec/command.h"

// Whether some word of `command` is one of llc's flags that choose the passes.
bool llc_chooses_passes(const char *const *command);

// The flags of `command` that can bear on how llc reads a file: all but the program itself, "@@",
// and the flags that choose the passes, the output or what is printed. The caller frees them.
GStrv llc_target_flags(const char *const *command);
