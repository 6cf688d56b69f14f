#include "triage/setup.h"

#include "base/version.h"
#include "exec/run.h"

#include <string.h>

enum { VERSION_TIMEOUT = 30 };

static void add_file(GStrvBuilder *parts, const char *path) {
  const Digest digest = digest_of_file(path);
  g_strv_builder_add(parts, digest.text);
}

static GStrv output_lines(const char *const *argv, Stop *stop, GError **error) {
  const RunOptions options = {.timeout = VERSION_TIMEOUT, .stop = stop};
  g_autoptr(Run) run = run_command(argv, &options, error);
  return run ? g_strsplit(run->out->str, "\n", -1) : NULL;
}

// This is all that can be seen of an llc behind a wrapper script.
static bool add_version(GStrvBuilder *parts, const char *program, Stop *stop, GError **error) {
  g_auto(GStrv) lines = output_lines((const char *[]){program, "--version", NULL}, stop, error);
  for (char **line = lines; line && *line; line++)
    if (strstr(*line, " version "))
      g_strv_builder_add(parts, *line);
  return lines != NULL;
}

// Rebuilding a shared LLVM changes its libraries and leaves llc as it was. The system's libraries
// are left out, because they differ among the machines of a cluster.
static bool add_libraries(GStrvBuilder *parts, const char *program, Stop *stop, GError **error) {
  const char *argv[] = {"env", "LD_TRACE_LOADED_OBJECTS=1", program, "--version", NULL};
  g_auto(GStrv) lines = output_lines(argv, stop, error);
  for (char **line = lines; line && *line; line++) {
    // "\tlibLLVM.so.22.1 => /usr/lib/libLLVM.so.22.1 (0x00007f5c1c000000)"
    const char *arrow = strstr(*line, " => ");
    const char *address = strrchr(*line, '(');
    if (g_str_has_prefix(*line, "\tlibLLVM") && arrow && address && address > arrow) {
      const char *start = arrow + strlen(" => ");
      g_autofree char *path = g_strchomp(g_strndup(start, (size_t)(address - start)));
      add_file(parts, path);
    }
  }
  return lines != NULL;
}

bool setup_digest(const OracleConfig *test, Digest *digest, GError **error) {
  const char *program = test->command ? test->command[0] : test->llc;
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  g_autofree char *memory_limit = g_strdup_printf("%zu", test->memory_limit);
  g_strv_builder_add_many(parts, VERSION, memory_limit, test->llc ? test->llc : "", NULL);
  if (test->command)
    g_strv_builder_addv(parts, (const char **)test->command);

  g_autofree char *path = g_find_program_in_path(program);
  if (path)
    add_file(parts, path);
  if (!add_version(parts, program, test->stop, error) ||
      !add_libraries(parts, program, test->stop, error))
    return false;
  g_auto(GStrv) words = g_strv_builder_end(parts);
  *digest = digest_of_words((const char *const *)words);
  return true;
}
