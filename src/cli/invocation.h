// What the words of a reduction's command line ask for.
#pragma once

#include "cli/options.h"
#include "cli/typed.h"
#include "stages/pipeline.h"

// All of it borrows from `arguments` and `typed`.
typedef struct {
  Arguments *arguments;
  Typed typed;
  Context context;
  PipelineConfig config; // less the input and the outputs

  const char *output;     // NULL: the default
  const char *statistics; // these may be NULL too
  const char *lit_test;
  const char *passing_test;
  const char *report;
  bool in_place;
  bool quiet;
  bool verbose;
  bool list_passes; // and do nothing else
} Invocation;

// `invocation` starts zeroed. Exits after --help, after --version and on a usage error.
void invocation_parse(Invocation *invocation, int argc, char **argv);
void invocation_clear(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)
