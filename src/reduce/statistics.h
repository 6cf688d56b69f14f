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

// The time or the memory that some input took.
typedef struct {
  const Language *language;
  size_t instructions;
  double amount;
} Cost;

typedef struct {
  GArray *passes;  // of PassStatistics, in the order in which they were scheduled
  GArray *history; // of Milestone: the input, then each improvement
  GArray *costs;   // of Cost, by size: those that no smaller input of their language has reached
} Statistics;

Statistics statistics_new(void);
void statistics_clear(Statistics *statistics);

// Adds the pass if it is not there. The pointer lasts until another is added.
PassStatistics *statistics_of(Statistics *statistics, const Language *language, const Pass *pass);
// Ignores an amount of 0.
void statistics_add_cost(Statistics *statistics, Cost cost);
