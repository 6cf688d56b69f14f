// Usage: runs INPUT LLC [FLAG]...
// Prints the CPU milliseconds of one run: cold, warm, and warm with remembered opcode names.
#include "cpu_time.h"

#include "base/files.h"
#include "exec/pool.h"

#include <stdio.h>

static double cost_of(const PoolConfig *config, GBytes *input, int runs) {
  double start = cpu_milliseconds();
  Pool *pool = pool_new(config, NULL);
  for (int i = 0; i < runs; i++) {
    g_autoptr(Job) job = pool ? pool_start(pool, input, ".mir") : NULL;
    if (!job || !pool_wait(pool, 0, NULL) || !run_succeeded(job_run(job)) ||
        pool_is_warm(pool) == config->no_warm)
      g_error("%s did not run as asked", config->command[0]);
  }
  pool_free(pool);
  return cpu_milliseconds() - start;
}

// The difference leaves out llc's start and the worker's first run.
static double cost_per_run(const PoolConfig *config, GBytes *input) {
  int runs = config->no_warm ? 20 : 150;
  return (cost_of(config, input, runs + 1) - cost_of(config, input, 1)) / runs;
}

int main(int argc, char **argv) {
  g_autoptr(GBytes) input = argc > 2 ? file_read(argv[1], MAX_INPUT_BYTES, NULL) : NULL;
  if (!input)
    return 1;
  const char *const *command = (const char *const *)argv + 2;
  printf(" %.1f |", cost_per_run(&(PoolConfig){.command = command, .no_warm = true}, input));
  printf(" %.1f |", cost_per_run(&(PoolConfig){.command = command}, input));
  printf(" %.1f |", cost_per_run(&(PoolConfig){.command = command, .remember_names = true}, input));
  return 0;
}
