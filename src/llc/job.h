// Inside the runner: how a request is to be run, which is its timeout, its limits and its warmth.
#pragma once

#include "exec/job_spec.h"
#include "llc/context.h"
#include "llc/request.h"

// What is known of the first word of some command.
typedef struct {
  char *path;
  bool is_script;
  bool is_tool;
  double start_seconds; // its quickest cold run, which bounds the time that it takes to start
  bool sanitized;
} Program;

// Whether a program of this name can be warm.
bool is_llvm_name(const char *program);

// `program` is NULL for a callback, or if it cannot be run. Borrows its path and the text.
JobSpec spec_for(const Context *context, const Request *request, const Program *program);
void spec_clear(JobSpec *spec);
