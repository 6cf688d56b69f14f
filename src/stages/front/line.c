#include "stages/front/line.h"

#include "base/rule.h"
#include "llc/command.h"

#include <stdint.h>
#include <stdlib.h>

static Tool tool_by_name(const char *program) {
  static struct {
    Rule name;
    Tool tool;
  } tools[] = {
      // Whether `cc` is clang shows when it is asked what it would run.
      {{.source = "(?:^|-|amd)clang(?:\\+\\+|-cl)?(?:-[0-9.]+)?$|^(?:cc|c\\+\\+)$"}, TOOL_CLANG},
      {{.source = "^rustc$"}, TOOL_RUSTC},
      {{.source = "(?:^|-)ld\\.lld(?:-[0-9.]+)?$"}, TOOL_LLD},
      {{.source = "(?:^|-)(?:ld(?:\\.\\w+)?|gold|mold|lld-link|ld64\\.lld)(?:-[0-9.]+)?$"},
       TOOL_OTHER_LINKER},
  };
  g_autofree char *name = g_path_get_basename(program);
  for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
    if (rule_matches(&tools[i].name, name))
      return tools[i].tool;
  return TOOL_OTHER;
}

static bool is_cache(const char *word) {
  static Rule cache = {.source = "(?:^|/)(?:s?ccache|buildcache|distcc|icecc)$"};
  return rule_matches(&cache, word);
}

size_t line_program(const char *const *words) {
  static Rule launcher = {.source = "(?:^|/)(?:env|time|nice|ionice|nohup|timeout|taskset)$"};
  static Rule argument = {.source = "^(?:-|\\d|\\w+=)"};
  static Rule takes_value = {.source = "^-[usC]$"};
  size_t i = 0;
  while (words[i + 1] && (is_cache(words[i]) || rule_matches(&launcher, words[i]) ||
                          (i > 0 && (rule_matches(&argument, words[i]) ||
                                     rule_matches(&takes_value, words[i - 1])))))
    i++;
  return i;
}

GStrv line_launcher(const char *const *words) {
  g_autoptr(GStrvBuilder) launcher = g_strv_builder_new();
  for (size_t i = 0, end = line_program(words); i < end; i++)
    if (!is_cache(words[i]))
      g_strv_builder_add(launcher, words[i]);
  return g_strv_builder_end(launcher);
}

// NULL if the command runs in our own folder.
static const char *folder_of(const char *const *words) {
  for (size_t i = 0, end = words[0] ? line_program(words) : 0; i + 1 < end; i++)
    if (g_str_equal(words[i], "-C"))
      return words[i + 1];
  return NULL;
}

char *path_from(const char *folder, const char *name) {
  return folder && !g_path_is_absolute(name) ? g_build_filename(folder, name, NULL)
                                             : g_strdup(name);
}

char *line_path(const char *const *words, const char *name) {
  return path_from(folder_of(words), name);
}

char *line_name(const char *const *words, const char *path) {
  if (!folder_of(words))
    return path_as_operand(path);
  g_autofree char *prefix = g_build_filename(folder_of(words), "/", NULL);
  if (g_str_has_prefix(path, prefix))
    return path_as_operand(path + strlen(prefix));
  g_autofree char *here = g_get_current_dir();
  return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(here, path, NULL);
}

char *line_program_path(const char *const *words) {
  const char *program = words[line_program(words)];
  if (strchr(program, '/')) {
    g_autofree char *path = line_path(words, program);
    return folder_of(words) ? g_canonicalize_filename(path, NULL) : g_steal_pointer(&path);
  }
  g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", 0);
  bool passed_a_cache = false;
  for (char **folder = folders; *folder; folder++) {
    g_autofree char *path = g_build_filename(*folder, program, NULL);
    g_autofree char *real = realpath(path, NULL);
    if (real && !is_cache(real))
      return g_strdup(passed_a_cache ? path : program);
    passed_a_cache |= real != NULL;
  }
  return g_strdup(program);
}

// `ld` or `x86_64-w64-mingw32-gcc` may be a link to one of LLVM's programs.
Tool line_tool(const char *const *words) {
  g_autofree char *program = line_program_path(words);
  g_autofree char *path = g_find_program_in_path(program);
  g_autofree char *real = path ? realpath(path, NULL) : NULL;
  if (real && g_str_has_suffix(real, "/lld") && g_str_has_suffix(path, "/ld"))
    return TOOL_LLD;
  Tool named = tool_by_name(program);
  return named == TOOL_OTHER && real ? tool_by_name(real) : named;
}

static bool is_input_word(const char *const *words, size_t index, Rule *suffix) {
  static Rule names_other_file = {
      .source = "^-(?:o|MF|MT|MQ|MJ|include|imacros|main-file-name|dependency-file)$"};
  const char *before = words[index - 1];
  g_autofree char *path = line_path(words, words[index]);
  return words[index][0] != '-' && rule_matches(suffix, path) &&
         g_file_test(path, G_FILE_TEST_IS_REGULAR) && !rule_matches(&names_other_file, before) &&
         !(before[0] == '-' && flag_roles(before + strspn(before, "-")) & FLAG_VALUE);
}

// The command that we print for a result ends in its name, which the user chose.
static size_t find_last_word(const char *const *words) {
  static Rule any_name = {.source = "."};
  size_t program = line_program(words);
  size_t last = g_strv_length((GStrv)words) - 1;
  bool is_llvm = is_llc_name(words[program]) || is_opt_name(words[program]);
  return is_llvm && last > program && is_input_word(words, last, &any_name) ? last : 0;
}

size_t line_find_input(const char *const *words) {
  static Rule source = {.source = "\\.(?:c|cc|cpp|cxx|c\\+\\+|C|i|ii|m|mm|cl|cu|hip|ll|rs)$"};
  static Rule module = {.source = "\\.(?:ll|bc|mir)$"};
  Tool tool = line_tool(words);
  bool compiles = tool != TOOL_OTHER;
  if (tool == TOOL_LLD || tool == TOOL_OTHER_LINKER)
    return 0;
  // Bitcode is an object file to a link.
  bool takes_modules = !compiles || g_strv_contains(words, "-c") || g_strv_contains(words, "-S");
  size_t found = 0;
  for (size_t i = compiles ? line_program(words) + 1 : 1; words[i]; i++)
    if ((compiles && is_input_word(words, i, &source)) ||
        (takes_modules && is_input_word(words, i, &module)))
      found = found ? SIZE_MAX : i;
  if (found == 0)
    return find_last_word(words);
  return compiles && found == SIZE_MAX ? 0 : found;
}
