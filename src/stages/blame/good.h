// Where the user names no good command, one is looked for.
#pragma once

#include "oracle/behaviour.h"
#include "stages/work.h"

// A copy of `llc` at -O0.
Command *unoptimised(const Command *llc);

// The first of these whose program of `ir` behaves, or NULL: `bad` at -O0; that without GlobalISel
// and the passes that its flags enable; each other release that is installed, with the flags of
// `bad`.
Command *find_good_command(Checker *checker, const Command *bad, GBytes *ir);
