// Follows each bug of the earlier summary to the bucket that shows it today, or closes it.
#pragma once

#include "triage/bucket.h"

// Sets the `earlier` bugs of each bucket's bug, and may merge buckets that prove to be one bug.
void buckets_follow(const Triage *triage, GPtrArray *buckets);

// Gives a bucket's bug the state, the date and the note that follow from its earlier bugs.
void bug_inherit(Bug *bug, const char *today);

// Adds the earlier witnesses that could not be run, where the bucket has nothing for their target.
// Else a night with an llc that lacks RISC-V would forget that the bug is there too.
void bucket_keep_unchecked(const Triage *triage, Bucket *bucket);

// For an open bug that no bucket shows: says, from what its witnesses did, whether it is fixed,
// changed or unchecked.
void bug_settle(const Triage *triage, Bug *bug, const char *today);

// What the earlier summary says of the same file; NULL if it had none, or other bytes.
const Earlier *input_earlier(const Triage *triage, const Input *input);
