// A supervisor is the parent of one command. When the command ends, or any message comes, the
// supervisor kills every descendant, also those that left the command's group or session, and
// reports. It does the same, and exits, when the other end of its socket is shut, as it is when the
// reducer dies of any signal. It then removes the reducer's scratch folders.
#pragma once

#include "exec/job_spec.h"
#include "exec/scratch.h"

#include <sys/types.h>

typedef struct {
  const JobSpec *spec;
  GStrv argv; // in place of the spec's
  GStrv environment;
  GStrv writable; // if not NULL, the only folders that the command can write in
  Scratch *folder;
} SupervisorTask;

typedef struct {
  int exec_error; // an errno value, if the command could not be started
  int status;     // as from wait()
  double cpu_seconds;
  size_t peak_bytes;
} SupervisorReport;

// The descriptors before the socket become the command's 0 to 3. The last of those may be -1.
enum { SUPERVISOR_SOCKET = 4, SUPERVISOR_DESCRIPTORS };

// The supervisor's pid, or -1 with errno set.
pid_t supervisor_start(const SupervisorTask *task, const int descriptors[SUPERVISOR_DESCRIPTORS]);
