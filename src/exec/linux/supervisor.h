// A supervisor is the parent of one command, which it runs as often as it is asked: forking the
// reducer for each run would cost as much as all else that the reducer does.
//
// A message with descriptors starts a run, and they become the command's 0, 1, 2 and so on. When
// the command ends, or any other message comes, the supervisor kills every descendant, also those
// that left the command's group or session, and reports. It does the same, and exits, when the
// other end of its socket is shut, as it is when the reducer dies of any signal.
#pragma once

#include "exec/run.h"
#include "exec/scratch.h"

#include <sys/types.h>

typedef struct {
  const char *path;
  const char *const *argv;
  const char *const *environment;
  const RunOptions *options;
  const char *const *writable; // if not NULL, the only folders that the command can write in
  Scratch *folders[2]; // may be NULL; the supervisor removes them if nobody is left to report to
} SupervisorTask;

typedef struct {
  int exec_error; // an errno value, if the command could not be started
  int status;     // as from wait()
  double cpu_seconds;
  size_t peak_bytes;
} SupervisorReport;

// The supervisor's pid, or -1 with errno set.
pid_t supervisor_start(const SupervisorTask *task, int socket);
