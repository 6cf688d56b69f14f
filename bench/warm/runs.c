// Usage: runs INPUT LLC [FLAG]...
// Prints the median milliseconds from one run's start to the next's: cold, warm, and warm with
// remembered opcode names.
#include "base/files.h"
#include "exec/pool.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 41 };

static int compare_times(const void *a, const void *b) {
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static double median_run(const PoolConfig *config, GBytes *input) {
  g_autoptr(Pool) pool = pool_new(config, NULL);
  gint64 times[RUNS];
  for (size_t i = 0; i < RUNS; i++) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(Job) job = pool ? pool_start(pool, input, ".mir") : NULL;
    if (!job || !pool_wait(pool, 0, NULL) || !run_succeeded(job_run(job)) ||
        pool_is_warm(pool) == config->no_warm)
      g_error("%s did not run as asked", config->command[0]);
    times[i] = g_get_monotonic_time() - start;
  }
  qsort(times, RUNS, sizeof *times, compare_times);
  const size_t middle = RUNS / 2;
  return (double)times[middle] / 1000;
}

int main(int argc, char **argv) {
  g_autoptr(GBytes) input = argc > 2 ? file_read(argv[1], FILE_SIZE_LIMIT, NULL) : NULL;
  if (!input)
    return 1;
  const char *const *command = (const char *const *)argv + 2;
  printf(" %.1f |", median_run(&(PoolConfig){.command = command, .no_warm = true}, input));
  printf(" %.1f |", median_run(&(PoolConfig){.command = command}, input));
  printf(" %.1f |", median_run(&(PoolConfig){.command = command, .remember_names = true}, input));
  return 0;
}
