// The oracle's insides, shared by start.c, which learns from the input, and oracle.c.
#pragma once

#include "oracle/criterion.h"
#include "oracle/verifier.h"

struct Oracle {
  OracleConfig config; // with `jobs` and `repeat` at least 1
  Criterion *criterion;
  Verifier *verifier;
  Pool *test;        // NULL with a callback
  GHashTable *cache; // a set of Answer
  GQueue pending;    // of Trial, oldest first
  size_t runs;
  bool trusts_reading;  // a run of the command that got past reading needs no verifier
  Verdict confirmation; // the last
  bool told_of_flakiness;
};

// Runs the test on the input, and makes the checks that go with that.
bool oracle_learn(Oracle *oracle, GBytes *input, GError **error);

// Both count as a run.
Job *oracle_start_test(Oracle *oracle, GBytes *text, bool cold);
bool oracle_call_back(Oracle *oracle, GBytes *text);

// Waits for a job of the test or of the verifier.
bool oracle_wait_for_job(Oracle *oracle, gint64 deadline, GError **error);
void oracle_fit_timeout(Oracle *oracle, double seconds);
