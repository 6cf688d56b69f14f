// All that the steps of a triage have stored, put together.
#pragma once

#include "triage/publish.h"

// An input that ends otherwise than in the earlier summary. Each ending is a bucket's id or a
// status.
typedef struct {
  const Input *input;
  const char *before;
  const char *after;
} Change;

typedef struct {
  ResultStatus status;
  const char *text;
  size_t count;
} Reason;

// Borrows the triage.
typedef struct {
  const Triage *triage;
  GPtrArray *buckets; // of Bucket, merged; those with the most inputs first
  GPtrArray *finds;   // of Witness: the finds whose failure no bucket has
  // The earlier bugs that are in no bucket.
  GPtrArray *unchecked;
  GPtrArray *closed; // on any night
  GPtrArray *gone;   // those of `closed` that were open until now
  GArray *changes;   // of Change
  GArray *reasons;   // of Reason: why inputs were set aside, the commonest first
  size_t counts[RESULT_STATUS_COUNT];
  size_t states[BUG_STATE_COUNT]; // of the bugs that are open or gone
  size_t pending_buckets;
} Summary;

// Runs the witnesses of the known bugs, and settles those bugs. Copies each bucket's best files to
// its folder, and the free finds to theirs.
Summary *summary_gather(Triage *triage, GError **error);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)

// Whether people want to see this count. Some are zero on nearly every night.
static inline bool summary_shows_count(const Summary *summary, ResultStatus status) {
  return summary->counts[status] > 0 || (status != RESULT_PENDING && status != RESULT_UNDEFINED);
}

json_t *summary_store(const Summary *summary);
