// A command that is running cold, under a supervisor.
#pragma once

#include "exec/events.h"
#include "exec/linux/stand_ins.h"
#include "exec/meter.h"
#include "exec/scratch.h"

typedef struct {
  const char *path; // from program_find()
  const char *const *argv;
  const StandIns *stand_ins; // for its llc; may be NULL
  int warm_socket;           // if not 0, the shim is preloaded, and gets this as descriptor 3
  RunOptions options;
  Scratch *folder; // borrowed; its $TMPDIR, which goes with it if the reducer is killed
} Launch;

typedef struct Process Process;

Process *process_start(const Launch *launch, GError **error);
// After the end: runs the same command again, with no descriptors beyond the standard three. False
// if that cannot be done; a new process may still work.
bool process_restart(Process *process);
// Ends the command and all that it started, and waits until they are gone.
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

// That of the command, and of what it starts.
pid_t process_session(const Process *process);
// Those of the current run, for the caller to fill in.
Helpers *process_helpers(Process *process);

// Has the command killed, without waiting.
void process_cancel(Process *process);

void process_watch(const Process *process, Events *events);
// True when the process has ended.
bool process_advance(Process *process, const Events *events, double timeout);
// After the end: the run, which the caller frees, or NULL if the program could not be started, or
// was stopped from writing one of the user's files.
Run *process_take_run(Process *process, GError **error);

// What it has written so far.
const Run *process_peek(Process *process);
