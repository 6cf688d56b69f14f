// Serves the calls that scripts make through the stand-ins for llc: each is run by a warm worker,
// or else declined, and then the client runs llc cold.
#pragma once

#include "exec/process.h"
#include "exec/servers.h"

typedef struct Calls Calls;

// `is_llvm` says by its name whether a program can be warm. Fails with ERROR_SYSTEM.
Calls *calls_new(Servers *servers, bool (*is_llvm)(const char *name), GError **error);
void calls_free(Calls *calls);

// What a script needs in order to call.
const StandIns *calls_stand_ins(const Calls *calls);

// Serves the calls of `script` from now on, and counts their time as its own.
void calls_admit(Calls *calls, Process *script, bool remember_names);
// Ends its calls, and serves no more. Does nothing if it was not admitted.
void calls_dismiss(Calls *calls, const Process *script);

void calls_watch(const Calls *calls, Events *events);
void calls_advance(Calls *calls, const Events *events);
// How many workers are still ending the runs of scripts that were dismissed.
size_t calls_ending(const Calls *calls);
