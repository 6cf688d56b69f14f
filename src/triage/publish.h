// Copies the best files of each bucket from their reductions to the bucket's folder.
#pragma once

#include "triage/bucket.h"

// What stands for a bucket on one target. Paths are relative to the output folder.
typedef struct {
  const Input *input; // that it was made from
  char *path;         // of the reproducer or, if there is none, of a copy of the input
  char *lit_test;     // NULL without a reproducer, as is `report`
  char *report;
  char *ir; // the reduced IR; NULL if there is none, as is its lit test
  char *ir_lit_test;
  GStrv command; // fails on `path`
} Published;

// A list of Published, with one for each of the bucket's targets and the best first.
GPtrArray *bucket_publish(const Triage *triage, const Bucket *bucket, GError **error);

// Adds a witness for each of the bucket's failures on each of its targets.
bool bucket_add_witnesses(const Triage *triage, const Bucket *bucket, GPtrArray *witnesses,
                          GError **error);

// `name` is relative to the output folder. A file that is already right keeps its time of change.
bool publish(const Triage *triage, const char *name, GBytes *content, GError **error);
