// Which half of the compiler is wrong: the optimiser or the back end.
#pragma once

#include "stages/blame/blame.h"

// Gives `blame`, which has IR, a good command if it has none. If the optimiser is wrong, both
// commands become those of an opt, and the IR is that from before the faulty pass. `optimiser` is
// the half of a compiler that made the IR, and may be NULL.
void choose_half(Checker *checker, Blame *blame, const Half *optimiser);

// For a `blame` whose command is an opt.
Culprit culprit_in_optimiser(Checker *checker, const Blame *blame);
