// Processes as /proc shows them. All of this is safe after fork().
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
  char state; // 'R' is running and 'T' suspended, see proc(5); 0 if there is no such process
  double cpu_seconds; // with those of the children that it has waited for
} ProcessStatus;

ProcessStatus process_status(pid_t pid);

enum { LARGEST_TREE = 1024 };

typedef struct {
  pid_t pids[LARGEST_TREE];
  size_t count;
} Tree;

// `root` first, and then as many of its descendants as fit, parents before children.
void tree_list(pid_t root, Tree *tree);

// False if none got the signal.
bool signal_descendants(int signal);
// Kills them all, and waits until they are gone. The caller must be a subreaper; see prctl(2).
void end_descendants(void);
