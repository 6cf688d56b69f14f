#include "exec/command.h"

#include <string.h>

bool is_llc_name(const char *program) {
  g_autofree char *name = g_path_get_basename(program);
  for (const char *at = name; (at = strstr(at, "llc")); at++)
    if ((at == name || !g_ascii_isalpha(at[-1])) && !g_ascii_isalpha(at[3]))
      return true;
  return false;
}

GStrv command_with_input(const char *const *command, const char *input) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  bool placed = false;
  for (; *command; command++) {
    g_autoptr(GString) word = g_string_new(*command);
    placed |= g_string_replace(word, "@@", input, 0) > 0;
    g_strv_builder_add(words, word->str);
  }
  if (!placed)
    g_strv_builder_add(words, input);
  return g_strv_builder_end(words);
}

static char *moved_output(const char *path, const char *folder) {
  if (g_str_equal(path, "-") || (g_str_has_prefix(path, "/dev/") && !strstr(path, "/shm/")))
    return g_strdup(path);
  g_autofree char *name = g_path_get_basename(path);
  return g_strconcat(folder, "/out-", name, NULL);
}

GStrv command_with_output_in(const char *const *command, const char *folder) {
  GStrv words = g_strdupv((GStrv)command);
  // To a wrapper, as in "sh -o pipefail" or "strace -o log llc", -o means something else.
  size_t first = 0;
  while (words[first] && !is_llc_name(words[first]))
    first++;
  bool has_llc = words[first] != NULL;
  for (size_t i = has_llc ? first + 1 : 1; command[i]; i++) {
    const char *word = command[i];
    const char *flag = word + g_str_has_prefix(word, "--");
    const char *previous = command[i - 1] + g_str_has_prefix(command[i - 1], "--");
    const char *path = g_str_has_prefix(flag, "-o=") ? flag + 3 : NULL;
    if (g_str_equal(previous, "-o") && (has_llc || strpbrk(word, "./")))
      path = word;
    if (!path)
      continue;
    g_autofree char *moved = moved_output(path, folder);
    g_free(words[i]);
    words[i] = g_strdup_printf("%.*s%s", (int)(path - word), word, moved);
  }
  return words;
}

char *command_to_line(const char *const *argv) {
  static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./:=@_";
  GString *line = g_string_new(NULL);
  for (size_t i = 0; argv[i]; i++) {
    const char *word = argv[i];
    // A first word with "=" would be read as an assignment.
    bool bare = *word && !word[strspn(word, plain)] && (i > 0 || !strchr(word, '='));
    g_autofree char *quoted = bare ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(line, "%s%s", i > 0 ? " " : "", quoted);
  }
  return g_string_free(line, false);
}
