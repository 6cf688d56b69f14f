// A keeper is the parent of one command. When the command ends, or the other end of the keeper's
// socket is shut, as it is when the reducer dies of any signal, the keeper kills every descendant,
// also those that left the command's group or session. Then it reports and exits.
#pragma once

#include "exec/run.h"
#include "exec/scratch.h"

#include <sys/types.h>

enum { KEEPER_DESCRIPTOR_LIMIT = 5 };

typedef struct {
  const char *path;
  const char *const *argv;
  const char *const *environment;
  int descriptors[KEEPER_DESCRIPTOR_LIMIT]; // become the command's 0, 1, 2 and so on
  int descriptor_count;
  const RunOptions *options;
  Scratch *folder; // may be NULL; the keeper removes it if nobody is left to report to
} KeeperTask;

typedef struct {
  int exec_error; // an errno value, if the command could not be started
  int status;     // as from wait()
  double cpu_seconds;
} KeeperReport;

// The keeper's pid, or -1 with errno set.
pid_t keeper_start(const KeeperTask *task, int socket);
