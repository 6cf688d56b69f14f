// The validity gate: `llc -run-pass=none`, which parses a file and runs the machine verifier. The
// gate is dropped, with a warning, if the input itself does not pass it.
#pragma once

#include "exec/pool.h"
#include "oracle/oracle.h"

typedef struct Verifier Verifier;

// Borrows `config`. Starts no process. Fails with ERROR_USAGE if a chosen llc cannot be run.
Verifier *verifier_new(const OracleConfig *config, GBytes *input, GError **error);
void verifier_free(Verifier *verifier);

// Whether it is the command's own program, so that a run of the command can stand in for it.
bool verifier_is_command(const Verifier *verifier);
// False once the gate is dropped.
bool verifier_is_on(const Verifier *verifier);
// Runs it on a candidate; NULL if there never was a gate. Does not change once the input is
// checked.
Pool *verifier_pool(const Verifier *verifier);

// The first begins to check the input, and the second waits for that, or does all of it.
void verifier_begin_input_check(Verifier *verifier);
bool verifier_check_input(Verifier *verifier, GError **error);

// Reads a run of the pool's. A first rejection has the input checked, if it has not been.
bool verifier_judge(Verifier *verifier, const Run *run, bool *valid, GError **error);
// Passes on what llc said of an invalid candidate, if the user asked for that.
void verifier_show(const Verifier *verifier, const Run *run);
