// The reducer's side of a worker: a copy of a stopped llc, which runs one input at a time. Nothing
// here waits for llc to start.
#pragma once

#include "exec/events.h"
#include "exec/job_spec.h"
#include "exec/linux/descriptors.h"

#include <sys/types.h>

typedef struct Worker Worker;

// Asks for one on the socket of a server. NULL on failure.
Worker *worker_new(int server);
// Its process ends once it has no run.
void worker_free(Worker *worker);

// `folder` is the server's. `call` is NULL, or else a script's Call with all but its channel: then
// the run uses the script's files, and its output goes to the script. False on failure.
bool worker_begin(Worker *worker, const JobSpec *spec, const char *folder, const Message *call);
// 0 before the run has begun, and after it.
pid_t worker_run_pid(const Worker *worker);
// False if there is no run to send it to.
bool worker_signal(const Worker *worker, int signal);
// Has the run killed, without waiting. It still has to be advanced to its end.
void worker_cancel(Worker *worker);

typedef enum {
  WORKER_RUNNING,
  WORKER_DONE,
  WORKER_LOST,    // this run must be made cold, and the worker freed
  WORKER_REFUSED, // the same, and no other worker would do better
} WorkerState;

void worker_watch(const Worker *worker, Events *events);
// With WORKER_DONE, sets `*run`, which the caller frees.
WorkerState worker_advance(Worker *worker, const Events *events, Run **run);
// After WORKER_REFUSED: the reason that it gave, which may be empty. The caller frees it.
char *worker_refusal(const Worker *worker);
