// The driver: reduces one MIR text to a fixed point.
#pragma once

#include "oracle/oracle.h"
#include "passes/language.h"

typedef struct {
  const char *pass; // the pass at work
  Size size;        // of the best result so far
  size_t runs;
  double seconds;
} Progress;

// Everything is borrowed. Zero is each field's default.
typedef struct {
  const char *name; // of the input, for messages
  GBytes *input;
  const Language *language; // NULL: MIR
  OracleConfig test;

  // Replaced atomically when the input proves interesting and at each improvement. May be NULL.
  const char *output;

  const char *const *passes; // only these; NULL: all. llvm-reduce's names are known too
  const char *const *skipped_passes;
  size_t max_rounds;  // 0: until nothing changes
  size_t granularity; // how many times each pass halves its items before its first try
  double time_limit;  // seconds; on reaching it the reduction succeeds with the best so far
  bool keep_names;
  bool strict;           // pinned blocks are an ERROR_INPUT, before any test runs
  bool abort_on_invalid; // an invalid candidate is an ERROR_INPUT

  void (*progress)(const Progress *progress, void *data); // after every verdict; may be NULL
  void *progress_data;
} ReduceConfig;

typedef struct {
  const char *name;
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
  GBytes *text;  // the best result
  char *failure; // see oracle_failure()
  Size before;
  Size after;
  size_t runs;
  double seconds;
  bool out_of_time;
  GArray *passes;  // of PassStatistics, in the order of the schedule
  GArray *history; // of Milestone: the input, then each improvement
} Reduction;

// Returns NULL, with `error` set, if the reduction could not start. If it ended early (stopped, or
// the output could not be written), returns the best so far *and* sets `error`.
Reduction *reduce(const ReduceConfig *config, GError **error);
void reduction_free(Reduction *reduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reduction, reduction_free)
