// What one run of the command on one input showed.
#pragma once

#include "triage/failure.h"

typedef enum {
  RESULT_PENDING, // not run yet, or not as the input and the command now are; never stored
  RESULT_FAILING,
  RESULT_PASSING,
  RESULT_HANGING,
  RESULT_FLAKY,
  RESULT_UNREADABLE,
  RESULT_UNDEFINED, // a program with undefined behaviour, under --run
  RESULT_STATUS_COUNT,
} ResultStatus;

typedef struct {
  ResultStatus status;
  Digest key;             // of the input's bytes, the command and the llc
  const Failure *failure; // with RESULT_FAILING
  const char *target;     // with RESULT_FAILING: the one that was compiled for; interned, or NULL
  char *reason;           // with RESULT_FLAKY, RESULT_UNREADABLE and RESULT_UNDEFINED
  double timeout;         // with RESULT_HANGING: the seconds that were not enough
  bool outdated;          // it is of version 1, whose ids and reasons were less exact
} Result;

void result_clear(Result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

const char *result_status_name(ResultStatus status);

json_t *result_store(const Result *result, const char *input_name);
// Fails as stored_parse() does. `result` starts zeroed, and is the caller's to clear in any case.
bool result_parse(const char *name, GBytes *text, Result *result, GError **error);
