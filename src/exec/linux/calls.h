// The calls that one script makes through the stand-ins for llc. Each is run by a warm worker, or
// else declined, and then the client runs llc cold. A call ends with its client, and so with the
// script.
#pragma once

#include "exec/meter.h"
#include "exec/servers.h"

typedef struct {
  Worker *worker;
  int channel; // to the client; -1 once that no longer waits
} Served;

// Starts as {0}, but for `remember_names`.
typedef struct {
  bool remember_names; // as in JobSpec
  Served served[MOST_HELPERS];
  size_t count;
  double finished_seconds; // of CPU time
} Calls;

// The calls of the script that has this session; NULL if none has.
typedef Calls *(*FindCalls)(pid_t session, void *data);

// Serves or declines each call that has come on the stand-ins' socket.
void calls_take(int socket, Servers *servers, FindCalls find, void *data);
// For use before the servers are freed, which ends the runs.
void calls_clear(Calls *calls);

void calls_watch(const Calls *calls, Events *events);
void calls_advance(Calls *calls, Servers *servers, const Events *events);
// Their runs, whose time counts as the script's.
Helpers calls_helpers(const Calls *calls);
