// Whether an earlier failure and one of today can be the same bug, though their ids differ. Only
// the stored fields are compared, so this works on the summaries of every release.
#pragma once

#include "triage/failure.h"

// For two failures of one file. False only if they are plainly different: they have other messages,
// or are crashes in other places.
bool failure_has_same_reason(const Failure *earlier, const Failure *today);

// False if each lies in the rules of one target, and those targets differ.
bool failure_targets_agree(const Failure *earlier, const Failure *today);

typedef enum {
  MATCH_SAME_BUILD, // only the way of ending may differ, such as an exit in place of an abort
  MATCH_ANY_BUILD,  // line numbers and addresses may differ too
} Match;

// For failures of different files, where only the signatures can tell.
bool failure_matches(const Failure *earlier, const Failure *today, Match match);
