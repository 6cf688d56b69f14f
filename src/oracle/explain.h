// The words for an input that is of no use as it is.
#pragma once

#include "llc/context.h"
#include "llc/response.h"
#include "oracle/test.h"

// A larger test is a program, and is not read for hints.
enum { SCRIPT_LIMIT = 1 << 16 };

typedef struct {
  const Context *context;
  const Test *test;
  const Command *command;
  const char *name; // of the input
  const Run *run;
} Refusal;

// Makes `error`, which says what is wrong with the run, whole: adds the command, how it ended, the
// end of its output and a likely cause.
void explain_refusal(const Refusal *refusal, GError **error);

// The warning for an input that the verifier `llc` rejects. The caller frees it.
char *explain_invalid_input(const char *llc, const char *name, const Signature *signature);
