// Some passes cannot be left out, since they also remove what later ones cannot take, and yet can
// be told to optimise nothing. -opt-bisect-limit does that.
#pragma once

#include "blame/checker.h"

// The point of the first such pass whose work makes the program misbehave. NULL if there is none,
// or if it is instruction selection. The arguments are those of find_pass().
const char *bisect_optimisations(Checker *checker, const Command *command, Sample sample,
                                 GBytes *rest);
