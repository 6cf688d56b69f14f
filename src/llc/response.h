// A finished run, and how it failed.
#pragma once

#include "llc/signature.h"

// Immutable and counted.
typedef struct {
  Run *run;
  Signature *signature;
  double timeout; // the one that it ran under
} Response;

// Takes over `run`.
Response *response_new(Run *run, double timeout);
Response *response_ref(const Response *response);
void response_unref(const Response *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Response, response_unref)

// What a run printed, with `name` in place of the path of the private copy of its input. The caller
// frees it.
char *with_input_name(const char *output, const char *name);
// For a run whose input had another `name` than "input" and `suffix`: makes its output read as if
// it had had that one, so that its signature is like any other run's.
void restore_input_name(GString *output, const char *name, const char *suffix);
