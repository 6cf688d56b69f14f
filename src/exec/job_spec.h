// What one job of a pool is to run.
#pragma once

#include "exec/run.h"

// In a word of `argv`, stands for the job's private folder. No path that a user types holds it.
#define JOB_FOLDER "\001folder\001"

typedef enum {
  WARM_NEVER,
  // From an llc that is stopped before it reads its options, and so serves every command.
  WARM_SHARED,
  // From an llc of its own that is stopped at its input, so that it loads its plugins only once.
  WARM_DEDICATED,
  // The command is a script and starts as usual, but each llc that it calls is a shared one.
  WARM_CALLS,
} Warmth;

// Zero is each field's default. What it points to must outlast the job.
typedef struct {
  const char *path; // from program_find()
  const char *const *argv;
  GBytes *input;          // may be NULL, for a cold job
  const char *input_name; // in the folder: "input" and a suffix
  const char *product;    // a file in the folder to read after a cold run; may be NULL
  RunOptions options;
  double start_seconds; // added to a timeout if the job runs cold
  Warmth warmth;
  // Spares a warm run from building llc's table of opcode names, which is most of a short run. Its
  // heap is then laid out otherwise, which a memory error in llc may notice.
  bool remember_names;
} JobSpec;

// `words` with `folder` in place of JOB_FOLDER. The caller frees them.
GStrv words_in_folder(const char *const *words, const char *folder);
