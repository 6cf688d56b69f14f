// Usage: phases FILE.mir
//
// Prints, as JSON, the CPU seconds of each thing that mir-reduce does to a file in process.
#include "analysis/check.h"
#include "analysis/def_use.h"
#include "base/files.h"
#include "mir/parse.h"
#include "mir/print.h"
#include "passes/apply.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { REPEATS = 7 };

typedef struct {
  GBytes *text;
  const Module *module;
} Input;

static void parse(const Input *input) {
  module_unref(module_parse("input", input->text, NULL));
}

static void analyse(const Input *input) {
  for (size_t i = 0; i < module_length(input->module); i++) {
    const Function *function = module_at(input->module, i);
    g_autoptr(Cfg) cfg = cfg_new(function);
    dominators_free(dominators_new(cfg));
    def_use_free(def_use_new(function));
  }
  g_autoptr(GString) problems = g_string_new(NULL);
  check_module(input->module, "input", problems);
}

static void edit(const Input *input) {
  for (const Pass *pass = PASSES; pass->name; pass++) {
    g_autoptr(GArray) counts = pass_count_targets(pass, input->module);
    const size_t total = target_total(counts);
    if (total == 0)
      continue;
    const Span middle = {total / 4, total - total / 4};
    const Module *candidate = pass_apply(pass, input->module, counts, middle);
    if (candidate)
      module_unref(candidate);
  }
}

static void print(const Input *input) {
  g_bytes_unref(module_print(input->module));
}

static double least_seconds(void (*phase)(const Input *), const Input *input) {
  double least = INFINITY;
  for (int i = 0; i < REPEATS; i++) {
    const clock_t start = clock();
    phase(input);
    least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) text = argc == 2 ? file_read(argv[1], MAX_INPUT_BYTES, &error) : NULL;
  g_autoptr(Module) module = text ? module_parse(argv[1], text, &error) : NULL;
  if (!module) {
    fprintf(stderr, "%s\n", error ? error->message : "usage: phases FILE.mir");
    return 1;
  }
  const Input input = {text, module};
  printf("{\"parse\": %g, \"analyse\": %g, \"edit\": %g, \"print\": %g}\n",
         least_seconds(parse, &input), least_seconds(analyse, &input), least_seconds(edit, &input),
         least_seconds(print, &input));
  return 0;
}
