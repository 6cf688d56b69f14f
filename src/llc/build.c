#include "llc/build.h"

#include "base/rule.h"
#include "exec/program.h"

static GStrv output_lines(Runner *runner, const char *const *words, GError **error) {
  g_autoptr(Command) command = command_verbatim(words);
  g_autoptr(Response) response =
      runner_run(runner, &(Request){.command = command, .purpose = PURPOSE_CHECK}, error);
  g_autofree char *text = response ? g_utf8_make_valid(response->run->out->str, -1) : NULL;
  return text ? g_strsplit(text, "\n", 0) : NULL;
}

char *llc_version(Runner *runner, const Command *command, GError **error) {
  g_autofree const char **words = g_new0(const char *, command->program->len + 2);
  memcpy((void *)words, (void *)command->program->pdata, command->program->len * sizeof *words);
  words[command->program->len] = "--version";
  g_auto(GStrv) lines = output_lines(runner, words, error);
  if (!lines)
    return NULL;
  GString *version = g_string_new(NULL);
  for (char **line = lines; *line && **line; line++)
    if (!strstr(*line, "Host CPU:"))
      g_string_append_printf(version, "%s\n", *line);
  return g_string_free(version, false);
}

// Rebuilding a shared LLVM changes its libraries and leaves llc as it was.
GStrv llc_files(Runner *runner, const Command *command, GError **error) {
  static Rule library = {.source = "^\\tlib(?:LLVM|clang|rustc_driver).* => (.*) \\(0x\\w+\\)$"};
  g_autoptr(GStrvBuilder) files = g_strv_builder_new();
  g_autofree char *path = program_find(command_program(command), NULL);
  if (!path)
    return g_strv_builder_end(files);
  g_strv_builder_add(files, path);
  g_auto(GStrv) lines =
      output_lines(runner, WORDS("env", "LD_TRACE_LOADED_OBJECTS=1", path, "--version"), error);
  for (char **line = lines; line && *line; line++) {
    g_autofree char *found = rule_capture(&library, *line);
    if (found)
      g_strv_builder_add(files, found);
  }
  return lines ? g_strv_builder_end(files) : NULL;
}
