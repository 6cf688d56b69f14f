// Finds the function to which the user's patterns point.
#pragma once

#include <glib.h>

// The name of the shortest function whose own part of llc's `output` matches all of `patterns`, an
// array of Pattern. NULL if there is none. The caller frees it.
char *function_showing(const GPtrArray *patterns, const char *output);
