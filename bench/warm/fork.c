// Preloaded into llc: where it opens a .mir file, prints the CPU milliseconds of a fork whose
// child exits at once, and of one whose child goes on with llc's work.
#undef _FORTIFY_SOURCE

#include "cpu_time.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 50 };

// True in a child.
static bool time_forks(void) {
  double start = cpu_milliseconds();
  for (size_t i = 0; i < RUNS; i++) {
    if (fork() == 0)
      return true;
    wait(NULL);
  }
  dprintf(STDOUT_FILENO, " %.1f |", (cpu_milliseconds() - start) / RUNS);
  return false;
}

// Skips the libraries' destructors, as the shim does.
__attribute__((destructor)) static void finish(void) {
  _exit(0);
}

int open(const char *file, int oflag, ...) {
  if (strstr(file, ".mir") && (time_forks() || !time_forks()))
    _exit(0);
  return openat(AT_FDCWD, file, oflag, 0666);
}

int open64(const char *file, int oflag, ...) __attribute__((alias("open")));
