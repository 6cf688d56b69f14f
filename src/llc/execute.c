#include "llc/execute.h"

#include "base/error.h"
#include "base/rule.h"
#include "exec/linux/machine.h"
#include "exec/program.h"
#include "llc/output.h"
#include "llc/toolchain.h"

// The runner allows ten times as long, so a program that never ends is stopped after a minute.
#define FIRST_GUESS_SECONDS 6.0
#define SMALL_FLOOR_SECONDS 0.5
enum { SMALL_PROGRAM_BYTES = 16 << 10, SMALL_FACTOR = 4 };
enum { LARGEST_FILE = 1 << 30, SHOWN_LINES = 5 };

GBytes *compile_object(Runner *runner, Request request, Response **failure, GError **error) {
  g_autoptr(Command) compiler = command_copy(request.command);
  if (compiler->kind == COMMAND_LLC)
    command_set(compiler, "filetype", "obj");
  request.command = compiler;
  return runner_output(runner, request, failure, error);
}

GStrv write_objects(const Scratch *folder, const GPtrArray *objects, GError **error) {
  g_auto(GStrv) paths = g_new0(char *, objects->len + 1);
  for (size_t i = 0; i < objects->len; i++) {
    g_autofree char *name = g_strdup_printf("%zu.o", i + 1);
    paths[i] = scratch_write(folder, name, objects->pdata[i], error);
    if (!paths[i])
      return NULL;
  }
  return g_steal_pointer(&paths);
}

static Response *run_confined(Runner *runner, const Scratch *folder, const char *const *first,
                              const char *const *rest, Request request, GError **error) {
  size_t chosen = runner_context(runner)->memory_limit;
  g_autofree char *here = scratch_path(folder, ".");
  g_autofree char *memory = g_strdup_printf("--data=%zu:", chosen ? chosen : machine_memory() / 2);
  g_autofree char *files = g_strdup_printf("--fsize=%d:", LARGEST_FILE);
  g_auto(GStrv) program = words_join(first, rest);
  g_auto(GStrv) words =
      words_join(WORDS("env", "-C", here, "prlimit", memory, files, "--"), as_words(program));
  g_autoptr(Command) command = command_verbatim(as_words(words));
  request.command = command;
  return runner_run(runner, &request, error);
}

// Goes by the names in the objects' string tables.
static bool needs_cxx_library(const GPtrArray *objects) {
  static const char *const STARTS[] = {"_ZSt", "_ZNSt", "_ZNKSt", "_ZTVN10__cxxabi",  "_Znw",
                                       "_Zna", "_Zdl",  "__cxa_", "__gxx_personality"};
  for (size_t i = 0; i < objects->len; i++)
    for (size_t j = 0; j < G_N_ELEMENTS(STARTS); j++)
      if (memmem(g_bytes_get_data(objects->pdata[i], NULL), g_bytes_get_size(objects->pdata[i]),
                 STARTS[j], strlen(STARTS[j])))
        return true;
  return false;
}

// A miscompiled call often never ends, and is run many times. It has little to link and to load, so
// it is given less room than other programs.
static Request request_to_run(const Execution *execution, const GPtrArray *objects,
                              double expected) {
  size_t bytes = 0;
  for (size_t i = 0; i < objects->len; i++)
    bytes += g_bytes_get_size(objects->pdata[i]);
  bool is_small =
      bytes <= SMALL_PROGRAM_BYTES && !execution->link_words && !needs_cxx_library(objects);
  return (Request){.start = START_FRESH,
                   .expected = expected > 0 ? expected : FIRST_GUESS_SECONDS,
                   .limit = is_small && expected > 0 ? SMALL_FLOOR_SECONDS + SMALL_FACTOR * expected
                                                     : 0};
}

static Response *link_program(Runner *runner, const Toolchain *toolchain, const char *const *inputs,
                              const char *const *ending, GError **error) {
  static Rule no_library = {.source = "cannot (?:open|find) \\w*crt\\w+\\.o"};
  g_auto(GStrv) arguments = words_join(inputs, ending);
  g_auto(GStrv) words = words_join(as_words(toolchain->linker), as_words(arguments));
  g_autoptr(Command) command = command_verbatim(as_words(words));
  g_autoptr(Response) response = runner_run(
      runner, &(Request){.command = command, .purpose = PURPOSE_CHECK, .start = START_FRESH},
      error);
  if (!response || !rule_matches(&no_library, response->run->err->str))
    return g_steal_pointer(&response);
  g_autofree char *tail = run_output_tail(response->run, SHOWN_LINES);
  fail(error, ERROR_USAGE, "the target's C library is missing: install %s, or give --runner\n%s",
       toolchain->packages, tail);
  return NULL;
}

Response *execute(Runner *runner, const Execution *execution, const GPtrArray *objects,
                  double expected, bool *linked, GError **error) {
  *linked = false;
  Request request = request_to_run(execution, objects, expected);
  g_autoptr(Scratch) folder = scratch_new(error);
  g_auto(GStrv) paths = folder ? write_objects(folder, objects, error) : NULL;
  if (!paths)
    return NULL;
  if (execution->script) {
    bool is_here = g_file_test(execution->script, G_FILE_TEST_IS_REGULAR);
    g_autofree char *name =
        is_here ? g_canonicalize_filename(execution->script, NULL) : g_strdup(execution->script);
    g_autofree char *script = program_find(name, error);
    Response *response =
        script ? run_confined(runner, folder, WORDS(script), as_words(paths), request, error)
               : NULL;
    *linked = response &&
              !(response->run->ending == ENDING_EXIT && response->run->code == STATUS_CANNOT_TELL);
    return response;
  }
  g_auto(Toolchain) toolchain = {0};
  if (!toolchain_find(&toolchain, objects->pdata[0], error))
    return NULL;
  g_autofree char *program = scratch_path(folder, "program");
  g_auto(GStrv) inputs = words_join(as_words(paths), execution->link_words);
  const char *cxx = needs_cxx_library(objects) ? "-lstdc++" : NULL;
  g_autoptr(Response) link =
      link_program(runner, &toolchain, as_words(inputs), WORDS("-o", program, "-lm", cxx), error);
  *linked = link && run_succeeded(link->run);
  return *linked ? run_confined(runner, folder, as_words(toolchain.emulator), WORDS("./program"),
                                request, error)
                 : g_steal_pointer(&link);
}
