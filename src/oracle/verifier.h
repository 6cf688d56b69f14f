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

typedef struct Verifier Verifier;

// Starts no process. Fails with ERROR_USAGE if a chosen llc cannot be run.
Verifier *verifier_new(Runner *runner, const VerifierConfig *config, const Setup *setup,
                       GError **error);
void verifier_free(Verifier *verifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verifier, verifier_free)

// Whether it is the test's own program, so that a run of the test can stand in for it.
bool verifier_is_test(const Verifier *verifier);
// NULL once the gate is dropped. Does not change once the input is checked.
const Command *verifier_command(const Verifier *verifier);

// Checks the text that a search starts from, unless one has been checked. If llc rejects it, the
// next llc takes over, or the gate is dropped. `name` is the text's, for the warning.
bool verifier_check_input(Verifier *verifier, const char *name, GBytes *input, GError **error);

// The run that checks a candidate, and whether it says that the candidate is valid.
Request verifier_request(const Verifier *verifier, GBytes *text);
bool verifier_passes(const Verifier *verifier, const Run *run);
// Passes on what llc said of an invalid candidate, if the user asked for that.
void verifier_show(const Verifier *verifier, const Run *run);
