// Turns a folder of failing inputs into a few reduced bugs, in steps: classify, reduce, summarise.
// The steps share nothing but the output folder, where each piece of work is a file of its own that
// appears atomically. So a step can be killed, repeated, or split among machines, without locks.
#pragma once

#include "llc/runner.h"
#include "triage/attempt.h"
#include "triage/known.h"

// Everything is borrowed, and must outlive the triage.
typedef struct {
  const char *folder;
  const char *output;
  const char *const *command; // NULL: each input's RUN line gives the flags
  const char *llc;            // for RUN lines, or for what a compiler makes; may be NULL
  Context context;            // without a time limit or progress
  size_t repeat;              // how many runs of a failing input must agree
  size_t per_bucket;
  double time_limit; // seconds for each reduction; 0: none
  bool narrow;
  bool run;           // the inputs are programs, which may be miscompiled
  const char *runner; // links and runs them; may be NULL
  Known *known;       // NULL if there is no earlier summary to compare with
  void (*progress)(const char *format, ...) G_GNUC_PRINTF(1, 2);
} TriageConfig;

typedef struct {
  char *name; // relative to the folder; any bytes
  size_t size;
  Digest digest; // of its bytes
  bool loaded;   // `size`, `digest` and `result` are known
  Result result;
  Attempt *attempt; // NULL until its reduction has been done or read back

  // Both are NULL for a file of the folder.
  const Witness *witness;
  GStrv command; // the witness's, with today's program
} Input;

typedef struct {
  TriageConfig config;
  Runner *runner;             // for all but the reductions, which each have their own
  char *llc;                  // for RUN lines; NULL with a command
  Digest setup;               // of the command and its llc
  const char *default_target; // of that llc; may be NULL
  Input *inputs;
  size_t input_count;
  GPtrArray *carried; // of Input: the witnesses of the known bugs, once they have been run
  GHashTable *builds; // from a program, such as a crash script's clang, to the Digest of its code
} Triage;

// One of `count` parts that do not overlap. Adding inputs moves none to another part.
typedef struct {
  size_t index; // from 0
  size_t count;
} Shard;

// Lists the inputs and makes the output folder.
Triage *triage_new(const TriageConfig *config, GError **error);
void triage_free(Triage *triage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Triage, triage_free)

// The user's command or, for RUN lines, the llc alone. The caller frees it.
GStrv triage_words(const Triage *triage);

bool shard_holds(Shard shard, const char *name);

// `problem` came of one input, or is NULL. False, with `error` set, if it says nothing of that
// input, so that the next run must try again.
bool triage_can_go_on(const GError *problem, GError **error);

// The seconds after which an input is classified as a hang.
double triage_timeout(const Triage *triage);

// The path of a file in the output folder. The caller frees it.
char *triage_path(const Triage *triage, const char *format, ...) G_GNUC_PRINTF(2, 3);
