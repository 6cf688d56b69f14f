// The failing inputs, grouped by how they fail.
#pragma once

#include "triage/triage.h"

// The names of a reduction's files, and of their copies in the bucket's folder.
#define REDUCED_FILE "reduced.mir"
#define LIT_TEST_FILE "test.mir"
#define REDUCED_IR_FILE "reduced.ll"
#define IR_LIT_TEST_FILE "test.ll"
#define REPORT_FILE "report.md"
// Written last, so it says that the reduction is done.
#define ATTEMPT_FILE "reduction.json"

// All that the lists hold is the triage's.
typedef struct {
  const Failure *failure;
  GPtrArray *merged; // of Failure: those that proved to be the same bug
  GPtrArray *inputs; // of Input
  GPtrArray *chosen; // of Input: those to reduce, smallest first
  bool known;        // an earlier summary has it
} Bucket;

// A list of Bucket in the order of their ids. Loads every input's result, and the attempts that are
// stored for the chosen ones.
GPtrArray *buckets_load(Triage *triage, GError **error);

// Chooses again, after an input has left the bucket.
bool bucket_choose(const Triage *triage, Bucket *bucket, GError **error);

// Whether a chosen input has yet to be reduced.
bool bucket_is_pending(const Bucket *bucket);

// The input with the best reproducer or, if none has one, the smallest.
Input *bucket_best(const Bucket *bucket);

// Of buckets whose best reproducers have one form, the first takes in the others.
void buckets_merge(GPtrArray *buckets);

// Whether the failure is the bucket's own or was merged into it.
bool bucket_has_failure(const Bucket *bucket, const Failure *failure);

bool input_is_reduced(const Input *input);
// The path of the file `name` among those of the input's reduction. The caller frees it.
char *input_attempt_path(const Triage *triage, const Input *input, const char *name);
