#pragma once

#include "report/observe.h"

// The target, the pass and the message, on one line. The caller frees it.
char *bug_title(const Reproduction *reproduction, const Reproducer *reproducer,
                const Observation *observation);
