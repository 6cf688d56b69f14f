// A user's regular expression (PCRE2, on bytes, with ^ and $ at each line), under limits.
#pragma once

#include "base/stop.h"

typedef struct Pattern Pattern;

// Fails with ERROR_USAGE. `stop` may be NULL.
Pattern *pattern_new(const char *source, const Stop *stop, GError **error);
void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

const char *pattern_source(const Pattern *pattern);

typedef enum {
  PATTERN_ABSENT,
  PATTERN_FOUND,
  PATTERN_GAVE_UP, // at a limit on steps, stack or time, or on a stop
} PatternResult;

PatternResult pattern_search(Pattern *pattern, const GString *text);
// How many matches there are that do not overlap, or were until the search gave up.
size_t pattern_count(Pattern *pattern, const GString *text);
