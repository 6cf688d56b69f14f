// What a summary says of one bug, and the next night takes over.
#pragma once

#include "triage/witness.h"

typedef enum {
  BUG_NEW,
  BUG_BACK, // it was fixed or changed, and shows again
  BUG_OPEN,
  BUG_UNCHECKED, // nothing showed it, but no witness could be run to say that it is fixed
  BUG_FIXED,
  BUG_CHANGED, // its witness now fails for plainly another reason
} BugState;

enum { BUG_STATE_COUNT = BUG_CHANGED + 1 };

// Dates are as in "2026-01-31".
typedef struct {
  GPtrArray *failures;  // of Failure: its own, then those that were merged into it
  GPtrArray *witnesses; // of Witness
  GPtrArray *earlier;   // of Bug, borrowed: for a bucket's bug, what it was in the earlier summary
  BugState state;
  char *first_seen;      // NULL if a summary of version 1 had it already
  char *note;            // the user's; may be NULL
  char *reason;          // with BUG_UNCHECKED
  char *closed_on;       // with BUG_FIXED and BUG_CHANGED
  const Failure *became; // with BUG_CHANGED
} Bug;

// An open bug.
Bug *bug_new(const Failure *failure);
void bug_free(Bug *bug);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bug, bug_free)

static inline const Failure *bug_failure(const Bug *bug) {
  return bug->failures->pdata[0];
}
static inline bool bug_is_closed(const Bug *bug) {
  return bug->state == BUG_FIXED || bug->state == BUG_CHANGED;
}
static inline bool bug_is_news(const Bug *bug) {
  return bug->state == BUG_NEW || bug->state == BUG_BACK;
}
const char *bug_state_name(BugState state);

json_t *bug_store(const Bug *bug);
// Fails as stored_parse() does.
Bug *bug_parse(const char *name, json_t *object, GError **error);
