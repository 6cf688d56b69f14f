// Processes as /proc shows them. Nothing here allocates, and all is safe after fork().
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { LARGEST_TREE = 1024 };

// Starts as {0}.
typedef struct {
  pid_t pids[LARGEST_TREE]; // parents before their children
  size_t count;
  double cpu_seconds; // with those of the children that they have waited for
  bool is_busy;       // some thread computes, or waits for a core or for the disk
} Tree;

// Adds `root`, and as many of its descendants as fit.
void tree_add(Tree *tree, pid_t root);

// Whether a signal, such as that of Ctrl-Z, has suspended the process.
bool is_suspended(pid_t pid);

// False if none got the signal.
bool signal_descendants(int signal);
// Kills them all, and waits until they are gone. The caller must be a subreaper; see prctl(2).
void end_descendants(void);
