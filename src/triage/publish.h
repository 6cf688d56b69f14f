// Copies the best files of each bucket from their reductions to the bucket's folder.
#pragma once

#include "triage/bucket.h"

// What stands for a bucket on one target.
typedef struct {
  const Input *input; // that it was made from
  GStrv command;      // fails on the reproducer
  // Relative to the output folder, or NULL. An input that is not reduced has only FILE_REPRODUCER,
  // which is then a copy of it.
  char *paths[ATTEMPT_FILES];
} Published;

// Fills the bucket's `published`, and gives its bug a witness for each failure on each target.
bool bucket_publish(const Triage *triage, Bucket *bucket, GError **error);

static inline const Published *bucket_best(const Bucket *bucket) {
  return bucket->published->pdata[0];
}

// `name` is relative to the output folder. A file that is already right keeps its time of change.
bool publish(const Triage *triage, const char *name, GBytes *content, GError **error);
