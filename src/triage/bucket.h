// The failing inputs, grouped by how they fail.
#pragma once

#include "triage/input.h"
#include "triage/likeness.h"

// The inputs are the triage's.
typedef struct {
  Bug *bug;
  GPtrArray *inputs;    // of Input: those of the folder
  GPtrArray *carried;   // of Input: the witnesses of the earlier summary
  GPtrArray *chosen;    // of Input: those to reduce
  GPtrArray *published; // of Published: one for each target, the best first; see publish.h
} Bucket;

static inline const Failure *bucket_failure(const Bucket *bucket) {
  return bug_failure(bucket->bug);
}

// A list of Bucket in the order of their ids. Loads every input's result, and the attempts that are
// stored for the chosen ones.
GPtrArray *buckets_load(Triage *triage, GError **error);

// Chooses again, after an input has left the bucket.
bool bucket_choose(const Triage *triage, Bucket *bucket, GError **error);

// A chosen input that has yet to be reduced; NULL if there is none.
Input *bucket_pending_input(const Bucket *bucket);

typedef enum { FOR_EACH_TARGET, FOR_EACH_FAILURE_AND_TARGET } Grouping;

// For each group, the input with the best reproducer or, if none has one, the smallest. The best of
// all is first. A carried witness gives way only to one that is smaller.
GPtrArray *bucket_bests(const Bucket *bucket, Grouping grouping);

// Of buckets that have reproducers of one form, the first takes in the others.
void buckets_merge(GPtrArray *buckets);
// Adds the failures and the inputs of `other`.
void bucket_take_in(Bucket *bucket, const Bucket *other);

// failure_matches() for any of the bucket's failures.
bool bucket_matches(const Bucket *bucket, const Failure *failure, Match match);
