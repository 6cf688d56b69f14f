// A job that is running cold, under a supervisor. It has a scratch folder, which holds its input
// and is also its $TMPDIR.
#pragma once

#include "exec/events.h"
#include "exec/job_spec.h"
#include "exec/meter.h"

// Zero is each field's default.
typedef struct {
  GStrv environment; // in place of ours
  int warm_socket;   // if not 0, the shim is preloaded, and gets this as descriptor 3
} Launch;

typedef struct Process Process;

Process *process_start(const JobSpec *spec, Launch launch, GError **error);
// Ends the command and all that it started, waits until they are gone, and removes the folder.
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

// The caller frees the path.
char *process_folder(const Process *process);
// That of the command, and of what it starts.
pid_t process_session(const Process *process);
// What it has written so far.
const Run *process_peek(Process *process);

// Has the command killed, without waiting.
void process_cancel(Process *process);

void process_watch(const Process *process, Events *events);
// True when the process has ended.
bool process_advance(Process *process, const Events *events, const Helpers *helpers);
// After the end: the run, which the caller frees, or NULL if the program could not be started, or
// was stopped from writing one of the user's files.
Run *process_take_run(Process *process, const JobSpec *spec, GError **error);
