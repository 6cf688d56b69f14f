// Preloaded into llc: where it opens a .mir file, prints the median milliseconds of a fork whose
// child exits at once, and of one whose child goes on with llc's work.
#undef _FORTIFY_SOURCE

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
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

static int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// True in a child.
static bool time_forks(void) {
  double times[RUNS];
  for (size_t i = 0; i < RUNS; i++) {
    double start = milliseconds();
    if (fork() == 0)
      return true;
    wait(NULL);
    times[i] = milliseconds() - start;
  }
  qsort(times, RUNS, sizeof *times, compare_times);
  dprintf(STDOUT_FILENO, " %.1f |", times[RUNS / 2]);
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
