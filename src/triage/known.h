// The buckets of an earlier summary.
#pragma once

#include "triage/failure.h"

// A list with an item per bucket, itself a list of Failure: the bucket's own, then those that were
// merged into it. Fails as stored_parse() does.
GPtrArray *known_parse(const char *name, GBytes *summary, GError **error);
