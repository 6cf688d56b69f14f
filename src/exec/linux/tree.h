// Processes as /proc shows them. All of this is safe after fork().
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Whether a signal, such as that of Ctrl-Z, has suspended the process.
bool is_suspended(pid_t pid);

void signal_descendants(int signal);
// Kills them all, and waits until they are gone. The caller must be a subreaper; see prctl(2).
void end_descendants(void);
