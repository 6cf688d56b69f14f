// The warm servers of a pool. Each is an llc that was stopped before it read its flags, so it
// serves every command with that program. They own their workers, and lend one out for each run.
#pragma once

#include "base/notes.h"
#include "exec/linux/warm.h"

typedef struct Servers Servers;

Servers *servers_new(Notes notes);
// Ends all workers too, also those that are lent out.
void servers_free(Servers *servers);

// As worker_begin(), on a server that is started if there is none. That may end the server that has
// gone unused the longest. NULL if the job must run cold.
Worker *servers_begin(Servers *servers, const JobSpec *spec, const Message *call);
// True when the run is over, and the worker no longer the caller's. `*run` is then set, unless the
// job must run again, cold.
bool servers_advance(Servers *servers, Worker *worker, const Events *events, Run **run);
