// The ways in which one half of the compiler might be run on one of its units.
#pragma once

#include "stages/front/compiler.h"

typedef enum {
  BY_TOOL,     // opt or llc
  BY_COMPILER, // clang on IR
} Means;

// An array of Half, the simplest first: plain IR comes before IR with the order of its use lists.
// It is empty if there is no such program. With `prints`, the commands write text to stdout.
GArray *list_candidates(Compilation *compilation, const Unit *unit, HalfKind half, Means means,
                        bool prints);

// Refuses, and says how to get the tool.
void refuse_for_lack_of_tool(Compilation *compilation, HalfKind half);

Half half_copy(const Half *half);
void half_clear(Half *half);
