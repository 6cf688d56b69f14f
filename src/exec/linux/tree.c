#include "exec/linux/tree.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FILE_SIZE = 4096, DEEPEST = 64 };

// Of the process's first thread. `text` is empty if the process has gone.
static void read_file(pid_t pid, const char *name, char text[FILE_SIZE]) {
  snprintf(text, FILE_SIZE, "/proc/%d/task/%d/%s", pid, pid, name);
  int file = open(text, O_RDONLY | O_CLOEXEC);
  ssize_t size = file < 0 ? 0 : read(file, text, FILE_SIZE - 1);
  text[size > 0 ? size : 0] = '\0';
  if (file >= 0)
    close(file);
}

bool is_suspended(pid_t pid) {
  char text[FILE_SIZE];
  read_file(pid, "stat", text);
  const char *name_end = strrchr(text, ')');
  return name_end && strncmp(name_end, ") T", strlen(") T")) == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by `levels`
static bool signal_below(pid_t parent, int signal, int levels) {
  char list[FILE_SIZE];
  read_file(parent, "children", list);
  bool found = false;
  pid_t child = 0;
  // A number with no space after it has been cut short.
  for (char *next = list; (child = (pid_t)strtol(next, &next, 10)) > 0 && *next == ' ';) {
    found |= kill(child, signal) == 0;
    if (levels > 1)
      signal_below(child, signal, levels - 1);
  }
  return found;
}

// Each death hands the next generation to us.
void end_descendants(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0 && signal_below(getpid(), SIGKILL, 1))
    wait(NULL);
}

void signal_descendants(int signal) {
  signal_below(getpid(), signal, DEEPEST);
}
