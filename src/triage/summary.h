// All that the steps of a triage have stored, put together.
#pragma once

#include "triage/bucket.h"

// What stands for a bucket in its folder. Paths are relative to the output folder.
typedef struct {
  const Bucket *bucket;
  const Input *best;
  char *path;     // of the reproducer or, if there is none, of a copy of the smallest input
  char *lit_test; // NULL without a reproducer, as is `report`
  char *report;
  char *ir; // the reduced IR; NULL if there is none, as is its lit test
  char *ir_lit_test;
  GStrv command; // fails on `path`
} BucketEntry;

// A find whose failure no bucket has.
typedef struct {
  const Find *find;
  const Bucket *bucket; // the one that was being reduced
  char *path;
} FreeFind;

// Borrows the triage, and the known failures.
typedef struct {
  const Triage *triage;
  GPtrArray *buckets; // of Bucket, merged; those with the most inputs first
  GArray *entries;    // of BucketEntry, one for each bucket
  GArray *finds;      // of FreeFind
  GPtrArray *gone;    // of Failure; NULL if there is no earlier summary to compare with
  size_t counts[RESULT_STATUS_COUNT];
  size_t new_buckets;
  size_t pending_buckets;
} Summary;

// Copies each bucket's best files to its folder, and the free finds to theirs. `known` is from
// known_parse(), or NULL.
Summary *summary_gather(Triage *triage, const GPtrArray *known, GError **error);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)

json_t *summary_store(const Summary *summary);
