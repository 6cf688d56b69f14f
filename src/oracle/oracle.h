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

// Starts nothing, and borrows all it is given. With a verifier, the oracle serves a search. Without
// one its runs are probes, and a text is invalid only if the command says so.
Oracle *oracle_new(Criterion *criterion, const Setup *setup, Verifier *verifier);
void oracle_free(Oracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Oracle, oracle_free)

// Makes a text's control (see text/language.h), or NULL if it needs none.
typedef GBytes *(*MakeControl)(GBytes *text, void *data);
// From now on the verifier sees every text that the test accepts, also one that the test's own llc
// has read. And unless `make` is NULL, a text is interesting only if its control is too, or is
// invalid.
void oracle_be_thorough(Oracle *oracle, MakeControl make, void *data);
// Whether the verifier will be asked about texts on which the test runs as it did on the input.
bool oracle_needs_verifier(const Oracle *oracle);

// Whether trials are judged many at a time, as programs are, and not each as soon as it can be.
bool oracle_batches(const Oracle *oracle);
// How many runs can go on at once, and whether so many do.
size_t oracle_jobs(const Oracle *oracle);
bool oracle_is_busy(const Oracle *oracle);

// Never waits for a test. A text seen before has its verdict at once. The caller frees the trial,
// before the oracle; freeing a pending trial cancels it.
Trial *oracle_start(Oracle *oracle, GBytes *candidate, Margin margin);
// The same as the user would run it: cold, on a file called `name`. A flaky test gets many tries.
Trial *oracle_start_confirming(Oracle *oracle, GBytes *text, const char *name, Start start);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)
Verdict trial_verdict(const Trial *trial);
// See criterion_cost().
double trial_cost(const Trial *trial);
bool trial_was_cached(const Trial *trial);

// Waits until some pending trial has its verdict. Fails as runner_wait() does.
bool oracle_wait(Oracle *oracle, GError **error);
// Waits for this one. VERDICT_PENDING with `error` set on failure.
Verdict trial_await(Trial *trial, GError **error);
// Starts a trial that needs no margin, and waits for it.
Verdict oracle_judge(Oracle *oracle, GBytes *text, GError **error);

// Says that this trial's text is the new best, so that a fitted timeout can follow it.
void oracle_adopt(Oracle *oracle, const Trial *trial);
