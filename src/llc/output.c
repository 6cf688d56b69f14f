#include "llc/output.h"

// The output for a larger input may well not fit, and then the run would have been wasted.
enum { LARGEST_PIPED_INPUT = 1 << 20 };

// A warm llc can write to its standard output alone. What does not fit there goes to a file, cold.
GBytes *runner_output(Runner *runner, Request request, Response **failure, GError **error) {
  g_autoptr(Command) writer = command_copy(request.command);
  request.command = writer;
  request.wants_product |=
      !command_is_llvm(writer) || g_bytes_get_size(request.text) > LARGEST_PIPED_INPUT;
  for (;; request.wants_product = true) {
    command_remove(writer, "o");
    command_add_words(writer, WORDS("-o", request.wants_product ? "./output" : "-"));
    g_autoptr(Response) response = runner_run(runner, &request, error);
    const Run *run = response ? response->run : NULL;
    if (!run || !run_succeeded(run) || (request.wants_product && !run->product)) {
      if (failure)
        *failure = g_steal_pointer(&response);
      return NULL;
    }
    if (request.wants_product)
      return g_bytes_ref(run->product);
    if (!run->truncated)
      return g_bytes_new_take(g_memdup2(run->out->str, run->out->len + 1), run->out->len);
  }
}
