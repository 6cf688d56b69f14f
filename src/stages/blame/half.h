// Which half of the compiler is wrong: the optimiser or the back end.
#pragma once

#include "stages/blame/blame.h"

// A copy of `opt` that runs only the passes of -O0.
Command *unoptimising(const Command *opt);

// `blame` has the back end's commands and IR, and that program misbehaves. If the IR from before
// the optimiser behaves under the same llc, `blame` gets an opt with the fewest passes that still
// make the program misbehave, the same opt at -O0, and the IR from just before those passes.
bool turn_to_optimiser(Checker *checker, Blame *blame, const Half *optimiser);

// For those two commands, which `blame` has.
Culprit culprit_in_optimiser(Checker *checker, const Blame *blame);

// An llc for the IR that `opt` makes, where the user has named no compiler. NULL if there is none.
Command *back_end_beside(const Command *opt);
