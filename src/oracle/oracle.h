// Answers "is this text interesting?", for several candidates at once. Knows nothing of MIR's
// structure. Single-threaded: tests make progress only inside these calls.
#pragma once

#include "base/notes.h"
#include "base/stop.h"
#include "oracle/signature.h"

#include <glib.h>
#include <stdbool.h>

typedef bool (*TestCallback)(const char *text, size_t size, void *data);

// Exactly one of `command`, `script` and `callback` is set. Lists end in NULL, and a NULL list is
// empty. Everything is borrowed, and must outlive the oracle. Zero is each field's default.
typedef struct {
  const char *const *command; // the candidate's path replaces "@@", or else is appended
  const char *const *match;   // with `command`: patterns that replace the signature
  const char *const *no_match;

  const char *script;
  const char *const *script_arguments;

  TestCallback callback;
  void *callback_data;

  const char *llc; // the verifier, where it is not the command's own program
  const char *const *llc_arguments;

  size_t jobs;         // 0: one per core
  double timeout;      // seconds per test; 0: fitted to the best candidate's run time
  size_t memory_limit; // bytes per test; 0: none
  size_t repeat;       // runs that a flaky test gets to accept a candidate; 0: one
  bool no_warm;
  bool no_verify;
  bool keep_debug_environment; // leave symbolisation and core dumps on in tests
  bool show_verifier_errors;   // pass on what the verifier says of invalid candidates

  const char *suffix;                // NULL: ".mir"
  const char *const *verifier_flags; // NULL: those for MIR
  const char *input_name;            // for messages; NULL: "INPUT"

  // With `command`: told once of each other failure that a candidate shows after llc has read it.
  void (*other_failure)(const Signature *signature, GBytes *candidate, void *data);
  void *other_failure_data;

  Notes notes;
  Stop *stop; // may be NULL
} OracleConfig;

typedef enum {
  VERDICT_PENDING,
  VERDICT_INTERESTING, // the test accepts it and it is valid
  VERDICT_BORING,
  VERDICT_INVALID, // llc's parser or verifier rejects it
} Verdict;

typedef struct Oracle Oracle;
typedef struct Trial Trial;

// Runs the test on `input` and learns how it fails. ERROR_NOT_INTERESTING if it does not.
Oracle *oracle_new(const OracleConfig *config, GBytes *input, GError **error);
void oracle_free(Oracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Oracle, oracle_free)

size_t oracle_jobs(const Oracle *oracle);
// Trials that have been started and have no verdict yet.
size_t oracle_pending(const Oracle *oracle);
// How often the test has really been run.
size_t oracle_runs(const Oracle *oracle);
// The failure that is kept, in one line; NULL with a script, a callback or `match`.
const char *oracle_failure(const Oracle *oracle);

// Never waits for a test. A text seen before has its verdict at once. The caller frees the trial,
// before the oracle; freeing a pending trial cancels it.
Trial *oracle_start(Oracle *oracle, GBytes *candidate);
void trial_free(Trial *trial);
Verdict trial_verdict(const Trial *trial);
bool trial_was_cached(const Trial *trial);

// Waits until some pending trial has its verdict, or `deadline` (g_get_monotonic_time(); 0: none)
// has passed. Fails with ERROR_STOPPED or ERROR_SYSTEM.
bool oracle_wait(Oracle *oracle, gint64 deadline, GError **error);

// Says that this trial's text is the new best, so that a fitted timeout can follow it.
void oracle_adopt(Oracle *oracle, const Trial *trial);

// Tests and verifies `text` afresh, with no cache, warm process or other shortcut.
// VERDICT_PENDING with `error` set on failure.
Verdict oracle_confirm(Oracle *oracle, GBytes *text, GError **error);

// After a failed confirmation: forgets every answer and gives up every shortcut. False if there
// was none left to give up, which means that the test is flaky.
bool oracle_distrust(Oracle *oracle);
