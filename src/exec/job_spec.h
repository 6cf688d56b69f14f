// What one job of a pool is to run. It runs from an argv, in a process group of its own, with stdin
// from /dev/null. Nothing that it started outlives it.
#pragma once

#include "exec/run.h"

// In a word of `argv`, stands for the job's private folder. No path that a user types holds it.
#define JOB_FOLDER "\001folder\001"

typedef enum {
  WARM_NEVER,
  WARM_ITSELF, // the command is an llc or an opt
  WARM_CALLS,  // it is a script and starts as usual, but each llc that it calls is warm
} Warmth;

typedef enum {
  DEBUGGING_OFF,
  DEBUGGING_TRACES, // stack traces are symbolised
  DEBUGGING_ALL,    // and core dumps are left on
} Debugging;

// Zero is each field's default. What it points to must outlast the job.
typedef struct {
  const char *path; // from program_find()
  const char *const *argv;
  GBytes *input;          // may be NULL, for a cold job
  const char *input_name; // in the folder: "input" and a suffix
  const char *product;    // a file in the folder to read after a cold run; may be NULL

  double timeout;       // seconds, as exec/meter.h counts them; 0: none
  double start_seconds; // added to a timeout if the job runs cold
  size_t memory_limit;  // bytes of data per process; 0: none
  bool sanitized;       // a sanitizer reserves terabytes, so it is asked to keep that limit itself
  bool guarded;         // the writes of each compiler or linker are diverted to the folder
  bool guards_all;      // and so are those of any other program, such as objcopy
  Debugging debugging;

  Warmth warmth;
  // Spares a warm run from building llc's table of opcode names, which is most of a short run. Its
  // heap is then laid out otherwise, which a memory error in llc may notice.
  bool remember_names;
} JobSpec;

// `words` with `folder` in place of JOB_FOLDER. The caller frees them.
GStrv words_in_folder(const char *const *words, const char *folder);
