// Usage: phases FILE.mir REPEATS
//
// Prints, as JSON, the mean CPU seconds of each thing that mir-reduce does to a file in process.
#include "base/files.h"
#include "mir/analysis/check.h"
#include "mir/analysis/def_use.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/passes/apply.h"

#include <stdio.h>
#include <time.h>

typedef struct {
  GBytes *text;
  const Module *module;
  guint64 repeats;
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
  for (const MirPass *pass = MIR_PASSES; pass->pass.name; pass++) {
    g_autoptr(GArray) counts = pass_count_items(pass, 0, input->module);
    const size_t total = item_total(counts);
    if (total == 0)
      continue;
    const Span middle = {total / 4, total - total / 4};
    const Module *candidate = pass_apply(pass, 0, input->module, counts, middle);
    if (candidate)
      module_unref(candidate);
  }
}

static void print(const Input *input) {
  g_bytes_unref(module_print(input->module));
}

static double mean_seconds(void (*phase)(const Input *), const Input *input) {
  const clock_t start = clock();
  for (guint64 i = 0; i < input->repeats; i++)
    phase(input);
  return (double)(clock() - start) / CLOCKS_PER_SEC / (double)input->repeats;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  guint64 repeats = 0;
  g_autoptr(GBytes) text =
      argc == 3 && g_ascii_string_to_unsigned(argv[2], 10, 1, G_MAXINT, &repeats, &error)
          ? file_read(argv[1], MAX_INPUT_BYTES, &error)
          : NULL;
  g_autoptr(Module) module = text ? module_parse(argv[1], text, &error) : NULL;
  if (!module) {
    fprintf(stderr, "%s\n", error ? error->message : "usage: phases FILE.mir REPEATS");
    return 1;
  }
  const Input input = {text, module, repeats};
  printf("{\"parse\": %g, \"analyse\": %g, \"edit\": %g, \"print\": %g}\n",
         mean_seconds(parse, &input), mean_seconds(analyse, &input), mean_seconds(edit, &input),
         mean_seconds(print, &input));
  return 0;
}
