// Making a result fit for a test that others will run and keep.
#pragma once

#include "report/report.h"

// A copy whose commands mean the same on any machine: they name the triple, and the host's CPU in
// place of -mcpu=native. They have no launcher, and no name in the value of a flag, that the
// failure does not need.
Reproducer polish_commands(Criterion *criterion, const Reproducer *reproducer);

// An array of GBytes: the texts that show what is kept, the best for a test first, and the
// reproducer's own last. The best returns and reads its results, since a fixed pass may otherwise
// delete the code as dead and leave nothing to check.
GPtrArray *polish_texts(Criterion *criterion, const Reproducer *reproducer);
