#pragma once

#include "triage/summary.h"

// The buckets, what became of the earlier bugs, and the counts.
void triage_table_print(const Summary *summary);
