// Asks whether another command, or another file, still shows the input's failure.
//
// The first error, such as a request to stop, is kept in `error`. From then on nothing runs and
// every answer is no, so that a search can simply end and have its caller look.
#pragma once

#include "exec/scratch.h"
#include "oracle/criterion.h"
#include "oracle/signature.h"
#include "pipeline/llc_command.h"
#include "pipeline/pipeline.h"

// A file for llc. Borrows `content`.
typedef struct {
  GBytes *content;
  InputKind kind;
} Module;

typedef struct {
  const ReduceConfig *config;
  Scratch *scratch;
  RunOptions options;
  gint64 began;
  size_t runs;
  GError *error;

  OracleConfig test; // the config's, with llc as its command
  Criterion *criterion;

  // Set by probe_learn().
  GStrv learned_command;
  const Signature *signature;
} Probe;

Probe *probe_new(const ReduceConfig *config, GError **error);
void probe_free(Probe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)

// Makes the way in which `command` fails on `module` the failure to keep. Sets `error` to
// ERROR_NOT_INTERESTING if it does not fail, or does not match the patterns.
bool probe_learn(Probe *probe, const LlcCommand *command, Module module);

// These return NULL after an error.
Run *probe_run_words(Probe *probe, const char *const *argv);
Run *probe_run(Probe *probe, const LlcCommand *command, Module module);
// What `command` writes as its output; NULL if it fails.
GBytes *probe_output(Probe *probe, const LlcCommand *command, Module module);

bool probe_reproduces(Probe *probe, const LlcCommand *command, Module module);

// Since the probe was made.
double probe_seconds(const Probe *probe);
bool probe_has_time(const Probe *probe);
// Whether a search should go on: there is no error, and time is left.
bool probe_can_continue(const Probe *probe);
