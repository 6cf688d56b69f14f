// What a report and a lit test say of a pass that takes too much time or memory.
#pragma once

#include "report/checks.h"

// The share of the slow pass, and the head of the timers' table.
void cost_add_times(GString *page, const Criterion *criterion, const Observation *observation);
// A table of how the time or the memory grows with the input. Adds nothing if too little is known.
void cost_add_growth(GString *page, const Reproduction *reproduction);
// That the slow pass heads the timers' table.
GArray *cost_checks(const Criterion *criterion, const Observation *observation);
