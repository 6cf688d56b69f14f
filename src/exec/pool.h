// Runs commands, several at once, warm where it can. Single-threaded: jobs make progress only
// inside these calls.
#pragma once

#include "base/notes.h"
#include "base/stop.h"
#include "exec/job_spec.h"

typedef struct Pool Pool;
typedef struct Job Job;

// `stop` may be NULL. `is_llvm` says by its name whether a program that a script calls can be warm.
Pool *pool_new(size_t jobs, Stop *stop, Notes notes, bool (*is_llvm)(const char *name));
void pool_free(Pool *pool);

// Never waits; a job past the pool's number waits its turn. The caller frees the job, before the
// pool. Freeing a pending job cancels it.
Job *pool_start(Pool *pool, const JobSpec *spec);
void job_free(Job *job);
// NULL while the job is pending, and after the first time. The caller frees the run.
Run *job_take_run(Job *job);

// Waits a moment for something to happen, and deals with it. Fails with ERROR_STOPPED or
// ERROR_SYSTEM, or with ERROR_USAGE if a program cannot be started.
bool pool_wait(Pool *pool, GError **error);
