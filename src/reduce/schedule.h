// The order of candidates. The passes run in a cycle, each as a sweep over its items, until a whole
// cycle has changed nothing. The passes at the end of the list that only rename wait until then, so
// that they do not spoil the cache. The next candidate depends only on the last one and its
// verdict.
#pragma once

#include "reduce/hunches.h"
#include "reduce/speculate.h"
#include "reduce/sweep.h"
#include "text/language.h"

typedef struct {
  const Language *language;
  const Pass **passes;
  size_t count;
  size_t max_rounds; // 0: no limit
  size_t granularity;
  // On either, the schedule ends early.
  const Stop *stop;
  gint64 deadline;
} Schedule;

typedef struct {
  const void *model;
  Weight weight;
  Words words;
} Measured;

// Whether the row of sure passes that the schedule is in has been tried in one candidate.
typedef enum { BATCH_DUE, BATCH_ON_TRIAL, BATCH_DONE } Batch;

typedef struct {
  Step step;
  const Language *language;
  Measured result;
  // Where the schedule stands.
  Measured best;
  GBytes *best_text;
  size_t round;
  size_t pass;
  size_t alternative;
  size_t idle_passes; // how many passes in a row have had nothing accepted
  bool accepted_in_pass;
  bool had_items; // when the sweep started
  Batch batch;
  GArray *counts;
  Sweep sweep;
  Hunches *hunches;
} Candidate;

// NULL if there is no candidate.
Candidate *schedule_first(const Schedule *schedule, const void *model);
Candidate *schedule_next(const Schedule *schedule, const Candidate *last, bool accepted);
void candidate_free(Candidate *candidate);
