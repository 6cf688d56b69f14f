// The warm servers of a pool, and the programs that cannot have one.
#pragma once

#include "base/notes.h"
#include "exec/linux/warm.h"

typedef struct Servers Servers;

Servers *servers_new(Notes notes);
// Has them all killed, without waiting. Their workers are to be freed next, and then they.
void servers_kill(Servers *servers);
void servers_free(Servers *servers);

// As worker_begin(), on a server that is started if there is none. That may end the server that has
// gone unused the longest. NULL if the program cannot be warm.
Worker *servers_begin(Servers *servers, const JobSpec *spec, const Message *call);
// After WORKER_REFUSED: frees the worker, notes its reason, and runs its program warm no more.
void servers_refuse(Servers *servers, Worker *worker);
