// The words for an input that is of no use as it is.
#pragma once

#include "oracle/oracle.h"

// A larger test is a program, and is not read for hints.
enum { SCRIPT_LIMIT = 1 << 16 };

// Makes an error from criterion_learn() whole: adds the command, how it ended, the end of its
// output and a likely cause.
void explain_refusal(const OracleConfig *config, const Run *run, GError **error);

// The warning for an input that the verifier `llc` rejects. The caller frees it.
char *explain_invalid_input(const OracleConfig *config, const char *llc, const Run *run);

// The script and its arguments, or the command. The caller frees the list.
GStrv test_words(const OracleConfig *config);
