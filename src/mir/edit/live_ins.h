// Keeps the live-in lists true across blocks. The verifier checks little of this, but LiveIntervals
// and the register scavenger assert it.
#pragma once

#include "mir/edit/change.h"

// Where a predecessor no longer holds a value in a live-in register, the register becomes live all
// the way from an earlier definition or from the entry. If a call is in the way, the live-in goes
// and its reads become undef.
void repair_live_ins(const Change *change);
