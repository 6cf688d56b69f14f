// What the searches of one reduction did.
#pragma once

#include "text/language.h"

typedef struct {
  const char *name;
  const char *language; // its name
  size_t candidates;
  size_t cache_hits;
  size_t invalid;
  size_t accepted;
  double seconds;
  ptrdiff_t bytes_removed;
} PassStatistics;

typedef struct {
  double seconds;
  Size size;
} Milestone;

typedef struct {
  GArray *passes;  // of PassStatistics, in the order in which they were scheduled
  GArray *history; // of Milestone: the input, then each improvement
} Statistics;

Statistics statistics_new(void);
void statistics_clear(Statistics *statistics);

// Adds the pass if it is not there. The pointer lasts until another is added.
PassStatistics *statistics_of(Statistics *statistics, const Language *language, const Pass *pass);
