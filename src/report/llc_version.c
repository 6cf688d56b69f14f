#include "report/llc_version.h"

#include "exec/command.h"

size_t llc_position(const char *const *command) {
  for (size_t i = 0; command[i]; i++)
    if (command[i][0] != '-' && is_llc_name(command[i]))
      return i;
  return 0;
}

char *llc_version(const char *const *command, const RunOptions *options, GError **error) {
  size_t length = llc_position(command) + 1;
  g_autofree const char **argv = g_new0(const char *, length + 2);
  memcpy((void *)argv, (const void *)command, length * sizeof *argv);
  argv[length] = "--version";
  g_autoptr(Run) run = run_command(argv, options, error);
  if (!run)
    return NULL;

  g_autofree char *text = g_utf8_make_valid(run->out->str, -1);
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  GString *version = g_string_new(NULL);
  for (char **line = lines; *line && **line; line++)
    if (!strstr(*line, "Host CPU:"))
      g_string_append_printf(version, "%s\n", *line);
  return g_string_free(version, false);
}
