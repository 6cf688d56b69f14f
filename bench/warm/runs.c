// Usage: runs INPUT LLC [FLAG]...
// Prints the least milliseconds from one run's start to the next's: cold, warm, and warm with
// remembered opcode names.
#include "base/files.h"
#include "exec/pool.h"

#include <stdio.h>

enum { RUNS = 41 };

static double fastest_run(const PoolConfig *config, GBytes *input) {
  g_autoptr(Pool) pool = pool_new(config, NULL);
  gint64 least = G_MAXINT64;
  for (size_t i = 0; i < RUNS; i++) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(Job) job = pool ? pool_start(pool, input, ".mir") : NULL;
    if (!job || !pool_wait(pool, 0, NULL) || !run_succeeded(job_run(job)) ||
        pool_is_warm(pool) == config->no_warm)
      g_error("%s did not run as asked", config->command[0]);
    gint64 time = g_get_monotonic_time() - start;
    least = MIN(least, time);
  }
  return (double)least / 1000;
}

int main(int argc, char **argv) {
  g_autoptr(GBytes) input = argc > 2 ? file_read(argv[1], FILE_SIZE_LIMIT, NULL) : NULL;
  if (!input)
    return 1;
  const char *const *command = (const char *const *)argv + 2;
  printf(" %.1f |", fastest_run(&(PoolConfig){.command = command, .no_warm = true}, input));
  printf(" %.1f |", fastest_run(&(PoolConfig){.command = command}, input));
  printf(" %.1f |", fastest_run(&(PoolConfig){.command = command, .remember_names = true}, input));
  return 0;
}
