// Answers "is this text interesting?", for several candidates at once. Knows nothing of any
// language's structure. Single-threaded: tests make progress only inside these calls.
#pragma once

#include "oracle/criterion.h"
#include "oracle/verifier.h"

typedef enum {
  VERDICT_PENDING,
  VERDICT_INTERESTING, // the test accepts it and it is valid
  VERDICT_BORING,
  VERDICT_INVALID, // llc's parser or verifier rejects it
} Verdict;

typedef struct Oracle Oracle;
typedef struct Trial Trial;

// Starts nothing, and borrows all it is given. Without a verifier, a text is invalid only if the
// command says so.
Oracle *oracle_new(Criterion *criterion, const Setup *setup, Verifier *verifier);
void oracle_free(Oracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Oracle, oracle_free)

// Prepares a search that starts from `input`, which the criterion learns from if it has not learnt
// yet. Until then, trials are probes. Fails with ERROR_NOT_INTERESTING if `input` is not.
bool oracle_begin(Oracle *oracle, const char *name, GBytes *input, GError **error);
// Whether that is sure to need a cold run.
bool oracle_begins_cold(const Criterion *criterion, const Commands *commands);

// Makes a text's control (see text/language.h), or NULL if it needs none.
typedef GBytes *(*MakeControl)(GBytes *text, void *data);
// From now on a text is interesting only if its control is too, or is invalid. False if that was
// required already.
bool oracle_require_control(Oracle *oracle, MakeControl make, void *data);

size_t oracle_jobs(const Oracle *oracle);
// Trials that have been started and have no verdict yet.
size_t oracle_pending(const Oracle *oracle);

// Never waits for a test. A text seen before has its verdict at once. The caller frees the trial,
// before the oracle; freeing a pending trial cancels it.
Trial *oracle_start(Oracle *oracle, GBytes *candidate);
// The same, with cold runs that are made afresh.
Trial *oracle_start_cold(Oracle *oracle, GBytes *candidate);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)
Verdict trial_verdict(const Trial *trial);
bool trial_was_cached(const Trial *trial);
// Of the command and of the reference; NULL if the verdict did not need that run.
const Response *trial_response(const Trial *trial);
const Response *trial_reference_response(const Trial *trial);

// Waits until some pending trial has its verdict. Fails as runner_wait() does.
bool oracle_wait(Oracle *oracle, GError **error);
// Waits for this one. VERDICT_PENDING with `error` set on failure.
Verdict trial_await(Trial *trial, GError **error);

// Says that this trial's text is the new best, so that a fitted timeout can follow it.
void oracle_adopt(Oracle *oracle, const Trial *trial);

// After a cold trial found `text` boring: gives the kept failure several more cold runs to show. If
// it does, all later cold runs get as many tries. A memory error is often so flaky, since addresses
// fall alike in all runs of one warm llc but anew in each cold run. Returns as trial_await() does.
Verdict oracle_retry(Oracle *oracle, GBytes *text, GError **error);

// After a cold run gave `verdict` where a quick one had accepted: gives up the shortcuts that may
// be to blame. False if there were none, which means that the test is flaky.
bool oracle_distrust(Oracle *oracle, Verdict verdict);
