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

static bool is_assignment(const char *word) {
  static Rule assignment = {.source = "^[A-Za-z_]\\w*="};
  return word && rule_matches(&assignment, word);
}

static GStrv split_words(const char *line, GError **error) {
  g_autoptr(GError) cause = NULL;
  GStrv words = NULL;
  if (!g_shell_parse_argv(line, NULL, &words, &cause))
    fail(error, ERROR_USAGE, "cannot split the command into words: %s", cause->message);
  return words;
}

// An expression that starts with this passes over quotes, escapes and words such as $(pwd) or f(x).
#define OUTSIDE_QUOTES                                                                             \
  "(?s)(?:'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\.|(?<=[^\\s;&|(])\\([^()]*+\\))(*SKIP)(*FAIL)|"

// The words of a line, in which each operator is a word and a line end is ";". The lines of a log
// begin with a mark, such as Ninja's "[3/9]", and cargo puts quotes round them.
static GStrv split_line(const char *line, GError **error) {
  static Rule cargo = {.source = "(?s)^.*?(?:Running|exit successfully:) `(.*)`[^`]*$",
                       .raw = true};
  static Rule mark = {.source = "(?m)^\\s*(?:\\[[ \\d/%]+\\]|libtool: \\w+:|[$+])\\s|\\r",
                      .raw = true};
  static Rule line_end = {.source = OUTSIDE_QUOTES "\\n", .raw = true};
  static Rule operators = {.source = OUTSIDE_QUOTES "&&|\\|[|&]?|[;()]", .raw = true};
  g_autofree char *quoted = rule_capture(&cargo, line);
  g_autofree char *bare = rule_replace(&mark, quoted ? quoted : line, "");
  // The line end stays, since it ends a comment.
  g_autofree char *separated = rule_replace(&line_end, bare, "\n;");
  g_autofree char *spaced = rule_replace(&operators, separated, " \\0 ");
  return split_words(spaced, error);
}

// The commands between the operators, without their redirections. The brackets of a subshell are
// commands of one word. An array of GStrv.
static GPtrArray *split_commands(const char *const *words) {
  static Rule separator = {.source = "^(?:&&|\\|[|&]?|[;()])$"};
  static Rule redirection = {.source = "^[\\d&]?(?:>>?|<)(.*)"};
  GPtrArray *commands = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  for (bool has_words = false; *words; words++) {
    g_autofree char *file = rule_capture(&redirection, *words);
    bool separates = rule_matches(&separator, *words);
    if (file && !*file && words[1])
      words++;
    if (!file && !separates) {
      g_strv_builder_add(command, *words);
      has_words = true;
    }
    if (has_words && (separates || !words[1])) {
      g_ptr_array_add(commands, g_strv_builder_end(command));
      has_words = false;
    }
    if (separates && strchr("()", **words))
      g_ptr_array_add(commands, words_join(WORDS(*words), NULL));
  }
  return commands;
}

// Skips the shell's `exec`, and CMake where it stands in for `env` or runs its own checks first.
static const char *const *after_wrapper(const char *const *words) {
  if (g_str_equal(words[0], "exec") && words[1])
    return words + 1;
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

// The last of `shells` is the innermost subshell.
static void follow(GArray *shells, const char *const *words) {
  Shell *shell = &g_array_index(shells, Shell, shells->len - 1);
  if (g_str_equal(words[0], "(")) {
    g_array_append_vals(shells, &(Shell){g_strdup(shell->folder), g_strdupv(shell->assignments)},
                        1);
  } else if (g_str_equal(words[0], ")") && shells->len > 1) {
    g_array_set_size(shells, shells->len - 1);
  } else if (g_strv_contains(WORDS("cd", "pushd"), words[0]) && words[1]) {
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

// Some builds print `sh -c LINE`. A line that takes arguments is the user's own test, and is run.
static GStrv without_shell(const char *const *words, GError **error) {
  static Rule shell = {.source = "(?:^|/)(?:ba|da)?sh$"};
  static Rule argument = {.source = "@@|\\$\\{?[\\d@*]"};
  bool is_wrapped = rule_matches(&shell, words[0]) && g_strcmp0(words[1], "-c") == 0 && words[2] &&
                    !words[3] && !rule_matches(&argument, words[2]);
  return is_wrapped ? split_line(words[2], error) : words_join(words, NULL);
}

// Those that run a part of LLVM, each behind the `env` that it needs. An array of GStrv.
static GPtrArray *commands_of_llvm(const char *const *words) {
  g_autoptr(GPtrArray) commands = split_commands(words);
  g_autoptr(GArray) shells = g_array_new(false, true, sizeof(Shell));
  g_array_set_clear_func(shells, (GDestroyNotify)shell_clear);
  g_array_set_size(shells, 1);
  GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (size_t i = 0; i < commands->len; i++) {
    g_auto(GStrv) command = behind_env(&g_array_index(shells, Shell, shells->len - 1),
                                       after_wrapper(commands->pdata[i]));
    follow(shells, commands->pdata[i]);
    if (runs_llvm(as_words(command)))
      g_ptr_array_add(found, g_steal_pointer(&command));
  }
  return found;
}

static bool is_one_plain_command(const GPtrArray *commands, GError **error) {
  static Rule substitution = {.source = "^(?:`|\\$\\()"};
  const char *const *first = commands->pdata[0];
  const char *const *last = commands->pdata[commands->len - 1];
  if (commands->len > 1)
    return fail(error, ERROR_USAGE,
                "the line runs both %s and %s; give only the command that fails",
                first[line_program(first)], last[line_program(last)]);
  for (; *first; first++)
    if (rule_matches(&substitution, *first))
      return fail(error, ERROR_USAGE,
                  "only a shell can expand %s. Give the command without quotes round it, so that "
                  "yours does",
                  *first);
  return true;
}

GStrv build_log_command(const char *const *words, GError **error) {
  g_autofree char *program = g_find_program_in_path(words[0]);
  bool is_line = !words[1] && !program && strpbrk(words[0], " \t");
  g_auto(GStrv) given = is_line ? split_line(words[0], error) : words_join(words, NULL);
  g_auto(GStrv) all = given ? without_shell(as_words(given), error) : NULL;
  if (!all)
    return NULL;
  g_autoptr(GPtrArray) commands = commands_of_llvm(as_words(all));
  // The words of any other program may mean anything, and are left as they are.
  if (commands->len == 0)
    return behind_env(&(Shell){0}, as_words(given));
  return is_one_plain_command(commands, error) ? g_strdupv(commands->pdata[0]) : NULL;
}

static GStrv entry_words(const json_t *entry, GError **error) {
  const char *line = json_string_value(json_object_get(entry, "command"));
  const json_t *arguments = json_object_get(entry, "arguments");
  if (json_array_size(arguments) == 0)
    return split_words(line ? line : "", error);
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
