#include "triage/setup.h"

#include "base/version.h"
#include "exec/program.h"
#include "report/llc_version.h"

#include <string.h>

enum { VERSION_TIMEOUT = 30 };

static void add_file(GStrvBuilder *parts, const char *path) {
  const Digest digest = digest_of_file(path);
  g_strv_builder_add(parts, digest.text);
}

// Rebuilding a shared LLVM changes its libraries and leaves llc as it was. The system's libraries
// are left out, because they differ among the machines of a cluster.
static bool add_libraries(GStrvBuilder *parts, const char *path, const RunOptions *options,
                          GError **error) {
  const char *argv[] = {"env", "LD_TRACE_LOADED_OBJECTS=1", path, "--version", NULL};
  g_autoptr(Run) run = run_command(argv, options, error);
  if (!run)
    return false;
  g_auto(GStrv) lines = g_strsplit(run->out->str, "\n", -1);
  for (char **line = lines; *line; line++) {
    // "\tlibLLVM.so.22.1 => /usr/lib/libLLVM.so.22.1 (0x00007f5c1c000000)"
    const char *arrow = strstr(*line, " => ");
    const char *address = strrchr(*line, '(');
    if (g_str_has_prefix(*line, "\tlibLLVM") && arrow && address && address > arrow) {
      const char *start = arrow + strlen(" => ");
      g_autofree char *library = g_strchomp(g_strndup(start, (size_t)(address - start)));
      add_file(parts, library);
    }
  }
  return true;
}

bool setup_digest(const OracleConfig *test, Digest *digest, GError **error) {
  const char *const *command = test->command ? test->command : (const char *[]){test->llc, NULL};
  const RunOptions options = {.timeout = VERSION_TIMEOUT, .stop = test->stop};
  // The version is all that can be seen of an llc behind a wrapper script.
  g_autofree char *version = llc_version(command, &options, error);
  if (!version)
    return false;
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  g_autofree char *memory_limit = g_strdup_printf("%zu", test->memory_limit);
  g_strv_builder_add_many(parts, VERSION, version, memory_limit, test->llc ? "RUN" : "", NULL);
  g_strv_builder_addv(parts, (const char **)command);

  // Besides llc, this takes in a script that runs it, as in `sh wrapper.sh`.
  for (const char *const *word = command; *word && **word != '-'; word++)
    if (g_file_test(*word, G_FILE_TEST_IS_REGULAR))
      add_file(parts, *word);
  g_autofree char *path = program_find(command[llc_position(command)], NULL);
  if (path)
    add_file(parts, path);
  if (path && !add_libraries(parts, path, &options, error))
    return false;
  g_auto(GStrv) words = g_strv_builder_end(parts);
  *digest = digest_of_words((const char *const *)words);
  return true;
}
