// Where the user names no good command, one is looked for.
#pragma once

#include "oracle/behaviour.h"
#include "stages/work.h"

// A copy of `llc` at -O0.
Command *unoptimised(const Command *llc);

// `bad` at -O0, or else another release that is installed, with the same flags: the first of these
// whose program of `ir` behaves. NULL if there is none.
Command *find_good_command(Checker *checker, const Command *bad, GBytes *ir);
