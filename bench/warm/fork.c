// Preloaded into llc: where it opens a .mir file, prints the least milliseconds of a fork whose
// child exits at once, and of one whose child goes on with llc's work.
#undef _FORTIFY_SOURCE

#include <fcntl.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { RUNS = 41 };

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// True in a child.
static bool time_forks(void) {
  double least = INFINITY;
  for (size_t i = 0; i < RUNS; i++) {
    double start = milliseconds();
    if (fork() == 0)
      return true;
    wait(NULL);
    double time = milliseconds() - start;
    least = time < least ? time : least;
  }
  dprintf(STDOUT_FILENO, " %.1f |", least);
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
