// For part of a program, whose caller is not in the IR: finds the first call of the guilty
// functions that goes wrong, and makes a whole program of it.
#pragma once

#include "stages/blame/blame.h"

// The user's script may run the program several times, and each run gives one: an array of GBytes.
// If it is empty, `*why_not` is a sentence without its capital and its full stop.
GPtrArray *record_wrong_call(Checker *checker, const Blame *blame, const char **why_not);
