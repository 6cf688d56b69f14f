// Decides from a finished run whether the test accepts a candidate.
#pragma once

#include "oracle/oracle.h"

typedef struct Criterion Criterion;

// Borrows `config`. Fails with ERROR_USAGE for a bad pattern.
Criterion *criterion_new(const OracleConfig *config, GError **error);
void criterion_free(Criterion *criterion);

// Takes the input's run as the one to keep. If that is no use, says why in `error`.
bool criterion_learn(Criterion *criterion, const Run *run, GError **error);
// How the input's run ended; NULL with a script.
const Signature *criterion_signature(const Criterion *criterion);
// NULL unless the signature is what is kept.
const char *criterion_failure(const Criterion *criterion);

// Whether llc found the debug info broken, in which case it throws it away and goes on.
bool run_dropped_debug_info(const Run *run);

typedef enum {
  READING_UNKNOWN,
  READING_PASSED, // if the command is an llc, which verifies all that it reads
  READING_FAILED,
} Reading;

typedef struct {
  bool accepted;
  Reading reading;
} Judgement;

// `candidate` may be NULL; else it is passed on if it shows another failure.
Judgement criterion_judge(Criterion *criterion, const Run *run, GBytes *candidate);
