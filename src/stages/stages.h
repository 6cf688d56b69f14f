// The two reductions, each of which leaves its reproducer in the work.
#pragma once

#include "stages/work.h"

// Returns the IR to print MIR from, which the caller frees: the result, with the target and the
// attributes of the input put back. NULL if the stage could not start.
GBytes *reduce_ir(Work *work, const Commands *commands, GBytes *ir);

// Under `commands` as they are.
void reduce_mir(Work *work, const Commands *commands, GBytes *mir);
// Then narrows the commands to fewer passes and flags.
void reduce_mir_and_commands(Work *work, const Commands *commands, GBytes *mir);

// Drops the flags that the failure does not need. No edit may follow: the result then still fails
// with all of them put back, and cannot come to fail for the lack of one.
void narrow_flags(Work *work, Reproducer *best);
