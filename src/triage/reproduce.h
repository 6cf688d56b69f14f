// From a bucket's smallest inputs to its reproducer.
#pragma once

#include "triage/bucket.h"

// Reduces a failing input and stores the attempt, unless that has been done. If the input no longer
// fails as it did, it gets another result and no attempt.
bool input_reduce(Triage *triage, Input *input, GError **error);

// Runs a program that compiles, and stores its result. If it is miscompiled, that takes a
// reduction, whose attempt is stored too.
bool program_reduce(Triage *triage, Input *input, GError **error);

// Reduces the chosen inputs that have not been, and stores each attempt. An input that no longer
// fails as it did is stored as flaky and leaves the bucket, which may then be empty.
bool bucket_reduce(Triage *triage, Bucket *bucket, GError **error);
