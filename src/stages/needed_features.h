// A pass of llc accepts an instruction that the target lacks, such as MULW without +m, so the
// failure does not tell which features a result needs. A test without them would break in the
// assembler, or in a build with assertions.
#pragma once

#include "stages/work.h"

typedef struct Needs Needs;

// What the instructions of the reproducer need. Those of IR need nothing. Borrows `work`.
Needs *needs_new(Work *work, const Reproducer *reproducer);
void needs_free(Needs *needs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Needs, needs_free)

// Whether the instructions may need any feature, and nothing can tell which.
bool needs_are_unknown(const Needs *needs);
// Whether the CPU and the features of `command` are enough for them. True if the needs are unknown.
bool needs_are_met(const Needs *needs, const Command *command);
