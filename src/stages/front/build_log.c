#include "stages/front/build_log.h"

#include "base/error.h"
#include "base/files.h"
#include "base/rule.h"
#include "llc/command.h"
#include "stages/front/line.h"

#include <jansson.h>

// What the commands earlier in a line have set up for the later ones.
typedef struct {
  char *folder; // NULL: our own
  GStrv assignments;
} Shell;

static void shell_clear(Shell *shell) {
  g_free(shell->folder);
  g_strfreev(shell->assignments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shell, shell_clear)

static bool is_assignment(const char *word) {
  static Rule assignment = {.source = "^[A-Za-z_]\\w*="};
  return word && rule_matches(&assignment, word);
}

// The lines of a log begin with a mark, such as Ninja's "[3/9]", and cargo puts quotes round them.
static GStrv split_line(const char *line, GError **error) {
  static Rule cargo = {.source = "(?s)^.*?(?:Running|exit successfully:) `(.*)`[^`]*$"};
  static Rule mark = {.source = "^\\s*(?:\\[\\d+/\\d+\\]|libtool: \\w+:|[$+])\\s|\\r"};
  g_autofree char *quoted = rule_capture(&cargo, line);
  g_autofree char *bare = rule_replace(&mark, quoted ? quoted : line, "");
  g_autoptr(GError) cause = NULL;
  GStrv words = NULL;
  if (!g_shell_parse_argv(bare, NULL, &words, &cause))
    fail(error, ERROR_USAGE, "cannot split the command into words: %s", cause->message);
  return words;
}

// The commands between the operators, without their redirections. An array of GStrv.
static GPtrArray *split_commands(const char *const *words) {
  static Rule separator = {.source = "^(?:&&|\\|\\|?|;)$"};
  static Rule redirection = {.source = "^[\\d&]?(?:>>?|<)(.*)"};
  GPtrArray *commands = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  for (size_t length = 0; *words; words++) {
    g_autofree char *file = rule_capture(&redirection, *words);
    // Elsewhere, as in -DEND=;, a semicolon is part of its word.
    bool ends_cd = length == 1 && g_str_equal(words[-1], "cd") && g_str_has_suffix(*words, ";");
    bool separates = rule_matches(&separator, *words);
    g_autofree char *word = g_strndup(*words, strlen(*words) - ends_cd);
    if (file && !*file && words[1])
      words++;
    if (!file && !separates) {
      g_strv_builder_add(command, word);
      length++;
    }
    if (length > 0 && (separates || ends_cd || !words[1])) {
      g_ptr_array_add(commands, g_strv_builder_end(command));
      length = 0;
    }
  }
  return commands;
}

// CMake stands in for `env`, and runs a compiler behind its own checks.
static const char *const *after_cmake(const char *const *words) {
  if (!g_str_has_suffix(words[0], "cmake") || g_strcmp0(words[1], "-E") != 0 || !words[2])
    return words;
  if (g_str_equal(words[2], "env"))
    return words + 2;
  for (const char *const *word = words; g_str_equal(words[2], "__run_co_compile") && *word; word++)
    if (g_str_equal(*word, "--") && word[1])
      return word + 1;
  return words;
}

static GStrv behind_env(const Shell *shell, const char *const *words) {
  g_autoptr(GStrvBuilder) all = g_strv_builder_new();
  if (shell->folder || shell->assignments || is_assignment(words[0]))
    g_strv_builder_add(all, "env");
  if (shell->folder)
    g_strv_builder_add_many(all, "-C", shell->folder, NULL);
  if (shell->assignments)
    g_strv_builder_addv(all, (const char **)shell->assignments);
  g_strv_builder_addv(all, (const char **)words);
  return g_strv_builder_end(all);
}

static void follow(Shell *shell, const char *const *words) {
  if (g_str_equal(words[0], "cd") && words[1]) {
    g_autofree char *before = shell->folder;
    shell->folder = path_from(before, words[1]);
  } else if (g_str_equal(words[0], "export") && is_assignment(words[1])) {
    g_auto(GStrv) before = shell->assignments;
    shell->assignments = words_join(as_words(before), words + 1);
  }
}

static bool runs_llvm(const char *const *words) {
  const char *program = words[line_program(words)];
  return line_tool(words) != TOOL_OTHER || is_llc_name(program) || is_opt_name(program);
}

GStrv build_log_command(const char *const *words, GError **error) {
  g_autofree char *program = g_find_program_in_path(words[0]);
  bool is_line = !words[1] && !program && strpbrk(words[0], " \t");
  g_auto(GStrv) all = is_line ? split_line(words[0], error) : words_join(words, NULL);
  if (!all)
    return NULL;
  g_autoptr(GPtrArray) commands = split_commands(as_words(all));
  g_auto(Shell) shell = {0};
  g_auto(GStrv) found = NULL;
  for (size_t i = 0; i < commands->len; i++) {
    g_auto(GStrv) command = behind_env(&shell, after_cmake(commands->pdata[i]));
    follow(&shell, commands->pdata[i]);
    if (!runs_llvm(as_words(command)))
      continue;
    if (found) {
      fail(error, ERROR_USAGE, "the line runs both %s and %s; give only the command that fails",
           found[line_program(as_words(found))], command[line_program(as_words(command))]);
      return NULL;
    }
    found = g_steal_pointer(&command);
  }
  // The words of any other program may mean anything, and are left as they are.
  return found ? g_steal_pointer(&found) : behind_env(&(Shell){0}, as_words(all));
}

static GStrv entry_words(const json_t *entry, GError **error) {
  const char *line = json_string_value(json_object_get(entry, "command"));
  const json_t *arguments = json_object_get(entry, "arguments");
  if (json_array_size(arguments) == 0)
    return split_line(line ? line : "", error);
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  for (size_t i = 0; i < json_array_size(arguments); i++) {
    const char *word = json_string_value(json_array_get(arguments, i));
    g_strv_builder_add(words, word ? word : "");
  }
  return g_strv_builder_end(words);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

GStrv build_database_command(const char *place, const char *source, GError **error) {
  g_autofree char *path = g_file_test(place, G_FILE_TEST_IS_DIR)
                              ? g_build_filename(place, "compile_commands.json", NULL)
                              : g_strdup(place);
  json_error_t cause;
  g_autoptr(json_t) entries = json_load_file(path, 0, &cause);
  if (!entries) {
    if (cause.line > 0)
      fail(error, ERROR_INPUT, "%s:%d: %s", path, cause.line, cause.text);
    else
      fail(error, ERROR_INPUT, "%s", cause.text);
    return NULL;
  }
  g_autofree char *home = g_path_get_dirname(path);
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *entry = json_array_get(entries, i);
    const char *directory = json_string_value(json_object_get(entry, "directory"));
    const char *file = json_string_value(json_object_get(entry, "file"));
    if (!directory || !file)
      continue;
    g_autofree char *folder = path_from(home, directory);
    g_autofree char *compiled = path_from(folder, file);
    if (!file_is_same(compiled, source))
      continue;
    g_auto(GStrv) words = entry_words(entry, error);
    return words ? behind_env(&(Shell){.folder = folder}, as_words(words)) : NULL;
  }
  fail(error, ERROR_INPUT, "%s has no command for %s", path, source);
  return NULL;
}
