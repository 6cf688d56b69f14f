// The reducer's side of the warm llc: a server, which is a stopped llc, and workers forked from it
// that each run one input at a time. Nothing here waits for llc to start.
#pragma once

#include "exec/events.h"
#include "exec/job_spec.h"
#include "exec/linux/descriptors.h"

#include <sys/types.h>

typedef struct Server Server;
typedef struct Worker Worker;

Server *server_start(const JobSpec *spec, GError **error);
bool server_is_for(const Server *server, const JobSpec *spec);
const char *server_path(const Server *server);
bool server_is_idle(const Server *server);
// Ends it and its workers, without waiting. All that can follow is to free them.
void server_kill(Server *server);
// Ends its workers' processes too.
void server_free(Server *server);

// Starts the run on an idle worker, or else on a new one. `call` is NULL, or else a script's Call
// with all but its channel: then the run uses the script's files, and its output goes to the
// script.
Worker *worker_begin(Server *server, const JobSpec *spec, const Message *call, GError **error);
void worker_free(Worker *worker);
const Server *worker_server(const Worker *worker);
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
WorkerState worker_advance(Worker *worker, const Events *events, double timeout);
// After WORKER_DONE: gives the worker back to its server. The caller frees the run.
Run *worker_finish(Worker *worker);
// After WORKER_REFUSED. The caller frees the result.
char *worker_refusal(Worker *worker);
