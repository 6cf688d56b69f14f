// From any input and the command that fails on it, through reduced IR, to reduced MIR and the
// command that fails on that: one loop over the stages. That loop alone confirms results, saves
// them and decides how a reduction ends.
#pragma once

#include "reduce/reduce.h"
#include "stages/reproducer.h"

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

  const char *check; // with `test.runs`: the script that gets object files, or NULL
  // Gets blame's answer if the program cannot be reduced, and the error is then ERROR_CANNOT_RUN.
  // If this is NULL, a program that the interpreter cannot run is given up at once.
  struct Blame **unreduced;

  Test test;
  VerifierConfig verifier;
  SearchOptions search;
  bool narrow;      // also for MIR, whose command is otherwise kept as it was typed
  bool hides_names; // the result will be shared, so it is renamed even after the time limit

  bool ir_result; // the result of IR is IR, and not MIR
  bool also_mir;  // MIR is looked for all the same
  // These are replaced atomically at each improvement, and may be NULL. A stream is written once.
  const char *output;
  const char *ir_output; // gets the IR, with the mark of base/owned.h
  bool marks_output;     // so does `output`
  bool in_place;         // `output` is the input, so it gets nothing that is not confirmed
} PipelineConfig;

typedef struct {
  Reproducer ir;
  // For a file that is named as MIR. Where no machine code shows the failure, it holds the IR.
  Reproducer mir;
  const Reproducer *result; // one of the two
  const char *path;         // the output that holds it; NULL if it could not be written there
  bool has_users_names;     // although the config `hides_names`
  char *why_no_mir;         // a sentence, if MIR was looked for in vain
  char *first_difference;   // where code is compared: the pass after which it differs, if known
  char *wrong_function;     // with --run: the user's name of the function whose call goes wrong
  double hang_seconds;      // for a hang: the far longer run that the result has outlasted, or 0
  size_t memory_limit;      // the one that the commands carry, or 0
  struct Blame *blame;  // with --run: of the result; NULL if there was no time, or no good build
  Criterion *criterion; // borrows the runner and the config
  Statistics statistics;
  size_t runs;
  double seconds;
  bool out_of_time;
} Reproduction;

// Whether the input and the command are for llc's MIR parser.
bool pipeline_starts_from_mir(const PipelineConfig *config);

// Without an error, a cold run has shown what is kept on the very bytes of the result, under the
// output's own name. With one, the result is the best so far, or NULL if there is none.
Reproduction *pipeline_reduce(Runner *runner, const PipelineConfig *asked, GError **error);
void reproduction_free(Reproduction *reproduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reproduction, reproduction_free)

// The size of what was first reduced: the IR, if there was any.
Size reproduction_before(const Reproduction *reproduction);
// Whether there is a reproducer with machine functions, and not just IR in a MIR document.
bool reproduction_has_machine_code(const Reproduction *reproduction);
