// The figures of a reduction as JSON.
#pragma once

#include "reduce/reduce.h"

// `command` may be NULL.
char *report_statistics(const Reduction *reduction, const char *const *command);
