// Runs the witnesses of an earlier summary with today's programs. Each becomes an input of its own,
// and is classified and reduced like any other, so its bucket gets a lit test that holds today.
#pragma once

#include "triage/triage.h"

// Fills `triage->carried`.
bool triage_carry(Triage *triage, GError **error);

// The input that was made of `witness`, which is one of a known bug's.
Input *carried_input(const Triage *triage, const Witness *witness);
