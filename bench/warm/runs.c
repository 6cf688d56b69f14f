// Usage: runs INPUT LLC [FLAG]...
// Prints the CPU milliseconds of one run: cold, warm, and warm with remembered opcode names.
#include "cpu_time.h"

#include "base/files.h"
#include "llc/runner.h"

#include <stdio.h>

// A comment makes each text new to the cache.
static double cost_of(Request request, int runs) {
  double start = cpu_milliseconds();
  Runner *runner = runner_new(&(Context){0});
  GBytes *input = request.text;
  for (int i = 0; i < runs; i++) {
    char *text = g_strdup_printf("%s# %d\n", (const char *)g_bytes_get_data(input, NULL), i);
    g_autoptr(GBytes) marked = request.text = g_bytes_new_take(text, strlen(text));
    g_autoptr(Response) response = runner_run(runner, &request, NULL);
    if (!response || !run_succeeded(response->run) ||
        response->run->warm != (request.start == START_WARM))
      g_error("%s did not run as asked", command_program(request.command));
  }
  runner_free(runner);
  return cpu_milliseconds() - start;
}

// The difference leaves out llc's start and the worker's first run.
static double cost_per_run(const Command *command, GBytes *input, Start start, bool plain_heap) {
  Request request = {.command = command,
                     .text = input,
                     .suffix = ".mir",
                     .start = start,
                     .plain_heap = plain_heap};
  int runs = start == START_WARM ? 150 : 20;
  return (cost_of(request, runs + 1) - cost_of(request, 1)) / runs;
}

int main(int argc, char **argv) {
  g_autoptr(GBytes) input = argc > 2 ? file_read(argv[1], MAX_INPUT_BYTES, NULL) : NULL;
  if (!input)
    return 1;
  g_autoptr(Command) command = command_parse(as_words(argv + 2));
  printf(" %.1f |", cost_per_run(command, input, START_COLD, true));
  printf(" %.1f |", cost_per_run(command, input, START_WARM, true));
  printf(" %.1f |", cost_per_run(command, input, START_WARM, false));
  return 0;
}
