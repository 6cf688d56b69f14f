// The validity gate: an llc that parses a file, verifies it and does nothing else. The gate is
// dropped, with a warning, if the input itself does not pass it.
#pragma once

#include "llc/runner.h"
#include "oracle/test.h"

// Everything is borrowed. Zero is each field's default.
typedef struct {
  const char *llc; // where it is not the command's own program
  const char *const *llc_arguments;
  bool off;
  bool show_errors; // pass on what it says of invalid candidates
} VerifierConfig;

// What is to be verified. Everything is borrowed, and must outlive the verifier.
typedef struct {
  const char *name; // of the input, for messages
  GBytes *input;
  const char *suffix;
  const char *const *flags; // with which llc only reads and verifies a file of this language
} Verified;

typedef struct Verifier Verifier;

// Starts no process. Fails with ERROR_USAGE if a chosen llc cannot be run.
Verifier *verifier_new(Runner *runner, const VerifierConfig *config, const Command *test,
                       Verified verified, GError **error);
void verifier_free(Verifier *verifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verifier, verifier_free)

// Whether it is the test's own program, so that a run of the test can stand in for it.
bool verifier_is_test(const Verifier *verifier);
// NULL once the gate is dropped. Does not change once the input is checked.
const Command *verifier_command(const Verifier *verifier);

Task *verifier_start(const Verifier *verifier, GBytes *text, Start start);

// Has the input checked, unless it has been.
bool verifier_check_input(Verifier *verifier, GError **error);
// Reads the response of a task. A first rejection has the input checked.
bool verifier_judge(Verifier *verifier, const Response *response, bool *valid, GError **error);
// Passes on what llc said of an invalid candidate, if the user asked for that.
void verifier_show(const Verifier *verifier, const Run *run);
