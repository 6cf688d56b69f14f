#include "exec/linux/tree.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FILE_SIZE = 4096 };

// `text` is empty if there is no such file.
static void read_file(const char *path, char text[FILE_SIZE]) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = file < 0 ? 0 : read(file, text, FILE_SIZE - 1);
  text[size > 0 ? size : 0] = '\0';
  if (file >= 0)
    close(file);
}

ProcessStatus process_status(pid_t pid) {
  enum { OTHER_NUMBERS = 10, TIMES = 4 }; // what follows the state
  char text[FILE_SIZE];
  snprintf(text, sizeof text, "/proc/%d/stat", pid);
  read_file(text, text);
  char *name_end = strrchr(text, ')');
  if (!name_end)
    return (ProcessStatus){0};
  ProcessStatus status = {.state = name_end[strlen(") ")]};
  char *next = name_end + strlen(") R");
  for (int i = 0; i < OTHER_NUMBERS + TIMES; i++) {
    long long number = strtoll(next, &next, 10);
    if (i >= OTHER_NUMBERS)
      status.cpu_seconds += (double)number / (double)sysconf(_SC_CLK_TCK);
  }
  return status;
}

void tree_list(pid_t root, Tree *tree) {
  tree->pids[0] = root;
  tree->count = 1;
  for (size_t i = 0; i < tree->count; i++) {
    char text[FILE_SIZE];
    snprintf(text, sizeof text, "/proc/%d/task/%d/children", tree->pids[i], tree->pids[i]);
    read_file(text, text);
    pid_t child = 0;
    // A number with no space after it has been cut short.
    for (char *next = text; (child = (pid_t)strtol(next, &next, 10)) > 0 && *next == ' ';)
      if (tree->count < LARGEST_TREE)
        tree->pids[tree->count++] = child;
  }
}

bool signal_descendants(int signal) {
  Tree tree;
  tree_list(getpid(), &tree);
  bool found = false;
  for (size_t i = 1; i < tree.count; i++)
    found |= kill(tree.pids[i], signal) == 0;
  return found;
}

// Each death hands that process's children to us, so none is missed.
void end_descendants(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0 && signal_descendants(SIGKILL))
    wait(NULL);
}
