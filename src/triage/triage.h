// Turns a folder of failing inputs into a few reduced bugs, in steps: classify, reduce, summarise.
// The steps share nothing but the output folder, where each piece of work is a file of its own that
// appears atomically. So a step can be killed, repeated, or split among machines, without locks.
#pragma once

#include "oracle/oracle.h"
#include "triage/attempt.h"
#include "triage/result.h"

// Everything is borrowed, and must outlive the triage.
typedef struct {
  const char *folder;
  const char *output;
  // Without a `command`, each input's RUN line gives flags to `llc`. Neither patterns nor a script.
  OracleConfig test;
  size_t repeat; // how many runs of a failing input must agree
  size_t per_bucket;
  double time_limit; // seconds for each reduction; 0: none
  bool narrow;
  void (*progress)(const char *text); // may be NULL
} TriageConfig;

typedef struct {
  char *name; // relative to the folder; any bytes
  size_t size;
  bool loaded; // `size` and `result` are known
  Result result;
  Attempt *attempt; // NULL until its reduction has been done or read back
} Input;

typedef struct {
  TriageConfig config;
  Digest setup; // of the command and its llc
  Input *inputs;
  size_t input_count;
  GHashTable *failures; // from id to Failure, so that the results share them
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

bool shard_holds(Shard shard, const char *name);

// The limits under which an input is classified.
RunOptions triage_run_options(const Triage *triage);

// The path of a file in the output folder. The caller frees it.
char *triage_path(const Triage *triage, const char *format, ...) G_GNUC_PRINTF(2, 3);

void triage_progress(const Triage *triage, const char *format, ...) G_GNUC_PRINTF(2, 3);
