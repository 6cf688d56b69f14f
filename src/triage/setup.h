#pragma once

#include "triage/triage.h"

// Sets `default_target`, and `setup`: a digest of all that decides a result besides the input. That
// is equal on machines that have the same command and the same build of llc. Fails with ERROR_USAGE
// if the program cannot be run.
bool triage_learn_setup(Triage *triage, GError **error);

// A digest of the code of a program that the command does not name.
Digest triage_build_of(const Triage *triage, const char *program);
