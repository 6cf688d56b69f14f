#pragma once

#include "triage/triage.h"

// Runs each input of `shard` that has no result yet, and stores its result.
bool triage_classify(Triage *triage, Shard shard, GError **error);
