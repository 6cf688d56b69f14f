// The reducer's side of the warm llc: a server, which is an llc stopped at its input, and workers
// forked from it that each run one input at a time. Nothing here waits for llc to start.
#pragma once

#include "exec/process.h"

typedef struct Server Server;
typedef struct Worker Worker;

// `launch` names `input`, which need not exist.
Server *server_start(const Launch *launch, const char *input, GError **error);
// Ends its workers' processes too.
void server_free(Server *server);

Worker *worker_new(Server *server, GError **error);
void worker_free(Worker *worker);

bool worker_begin(Worker *worker, GBytes *input, bool remember_names, GError **error);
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

// After WORKER_DONE and WORKER_REFUSED. The caller frees the result.
Run *worker_take_run(Worker *worker);
char *worker_refusal(Worker *worker);
