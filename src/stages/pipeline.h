// From any input and the command that fails on it, through reduced IR, to reduced MIR and the
// command that fails on that. A stage that cannot go on is no error: the one before is the result.
#pragma once

#include "reduce/reduce.h"

// Everything is borrowed. Lists end in NULL. Zero is each field's default.
typedef struct {
  const char *name; // of the input, for messages; a compiler reads the file of this name
  GBytes *input;    // NULL if the command is a link, which names its own

  // At most one of `command`, `script` and `callback` is set. A crash script needs none.
  const char *const *command; // the input's path replaces "@@", or else is appended
  const char *const *reference;
  const char *script;
  const char *const *script_arguments;
  TestCallback callback;
  void *callback_data;

  Test test;
  VerifierConfig verifier;
  SearchOptions search;
  bool narrow; // also for MIR, whose command is otherwise kept as it was typed

  bool ir_result; // the result of IR is IR, and not MIR
  bool also_mir;  // MIR is looked for all the same
  // These are replaced atomically at each improvement, and may be NULL.
  const char *output;
  const char *ir_output; // gets the IR, under a comment that says who wrote it
} PipelineConfig;

// A text, and the commands under which it shows what was kept.
typedef struct {
  GBytes *text;             // NULL if there is no such reproducer
  const Language *language; // of its code
  const Language *file;     // of its file, which differs for IR in a MIR document
  Commands commands;
  Size before;
  Size after;
} Reproducer;

typedef struct {
  Reproducer ir;
  // For a file that is named as MIR. Where no machine code shows the failure, it holds the IR.
  Reproducer mir;
  const Reproducer *result; // one of the two
  char *why_no_mir;         // a sentence, if MIR was looked for in vain
  char *first_difference;   // where code is compared: the pass after which it differs, if known
  Criterion *criterion;     // borrows the runner and the config
  Statistics statistics;
  size_t runs;
  double seconds;
  bool out_of_time;
} Reproduction;

// Whether the input and the command are for llc's MIR parser.
bool pipeline_starts_from_mir(const PipelineConfig *config);

// Returns NULL, with `error` set, if there is no result. If it ended early (stopped, or an output
// could not be written), returns the best so far *and* sets `error`.
Reproduction *pipeline_reduce(Runner *runner, const PipelineConfig *config, GError **error);
void reproduction_free(Reproduction *reproduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reproduction, reproduction_free)

// The size of what was first reduced: the IR, if there was any.
Size reproduction_before(const Reproduction *reproduction);
