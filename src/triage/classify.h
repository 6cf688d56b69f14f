#pragma once

#include "triage/triage.h"

// Runs each input of `shard` that has no result yet, and stores its result.
bool triage_classify(Triage *triage, Shard shard, GError **error);
// The same for a list of Input, which a message calls `what`.
bool classify_inputs(Triage *triage, const GPtrArray *inputs, const char *what, GError **error);
