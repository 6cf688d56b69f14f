// Runs one command on many inputs, several at once, warm where it can. Single-threaded: jobs make
// progress only inside these calls.
#pragma once

#include "base/notes.h"
#include "exec/run.h"

// Zero is each field's default.
typedef struct {
  // Copied. The path of a private copy of the input replaces "@@", or else is appended. A file
  // named by -o is replaced by a private one, which is thrown away.
  const char *const *command;
  bool script; // take every word of `command` as it is, and append the path
  size_t jobs; // 0: one per core
  bool no_warm;
  // Spares warm runs from building llc's table of opcode names, which is most of a short run. Their
  // heap is then laid out otherwise, which a memory error in llc may notice.
  bool remember_names;
  RunOptions options;
  Notes notes;
} PoolConfig;

typedef struct Pool Pool;
typedef struct Job Job;

// Fails with ERROR_USAGE, naming the cause, if the program cannot be run.
Pool *pool_new(const PoolConfig *config, GError **error);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

size_t pool_jobs(const Pool *pool);
// Jobs that have been started and have not finished; those past pool_jobs() wait their turn.
size_t pool_pending(const Pool *pool);

// Replaces the timeout, for running jobs too.
void pool_set_timeout(Pool *pool, double seconds);

// Turns `remember_names` off.
void pool_forget_names(Pool *pool);

bool pool_is_warm(const Pool *pool);
// Starts no more warm jobs, and notes `reason`.
void pool_go_cold(Pool *pool, const char *reason);

// Never waits. `suffix` (".mir", ".ll", ".bc") ends the name of the file that the command gets.
// The caller frees the job, before the pool; freeing a pending job cancels it.
Job *pool_start(Pool *pool, GBytes *input, const char *suffix);
// The same, but never warm: to confirm a result.
Job *pool_start_cold(Pool *pool, GBytes *input, const char *suffix);
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

// NULL while the job is pending. Owned by the job.
const Run *job_run(const Job *job);

// Waits until some pending job has finished, or `deadline` (g_get_monotonic_time(); 0: none) has
// passed. Returns at once if none is pending. Fails with ERROR_STOPPED or ERROR_SYSTEM.
bool pool_wait(Pool *pool, gint64 deadline, GError **error);
// The same for a job of any of several pools, which share one Stop.
bool pools_wait(Pool *const *pools, size_t count, gint64 deadline, GError **error);
