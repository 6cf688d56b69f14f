// Processes as /proc shows them. All of this is safe after fork().
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Whether a signal, such as that of Ctrl-Z, has suspended the process.
bool is_suspended(pid_t pid);

// Both return whether there was a process to signal.
bool signal_children(pid_t parent, int signal);
bool signal_descendants(pid_t parent, int signal);
