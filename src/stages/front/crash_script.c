// clang's crash script. It may come from a stranger, with programs and plugins beside it, so it
// chooses the flags but none of the code that is run.
#include "base/files.h"
#include "base/rule.h"
#include "stages/front/compiler.h"
#include "stages/front/line.h"

// Whether `program` is what some folder on the PATH calls "clang" or `versioned`.
static bool is_installed(const char *program, const char *versioned) {
  g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", 0);
  for (char **folder = folders; *folder; folder++)
    for (const char *const *name = WORDS(versioned, "clang"); *name; name++) {
      g_autofree char *path = g_build_filename(*folder, *name, NULL);
      if (g_path_is_absolute(path) && file_is_same(path, program))
        return true;
    }
  return false;
}

// The script's own clang if that is installed. If there is no such file, the script is another
// machine's, and the installed clang of its release stands in.
static char *choose_clang(Compilation *compilation, const char *script, const char *named) {
  static Rule release_line = {.source = "^# Crash reproducer for .*?version (\\d+)"};
  g_autofree char *release = rule_capture(&release_line, script);
  g_autofree char *versioned = g_strconcat("clang-", release, NULL);
  bool is_here = g_file_test(named, G_FILE_TEST_EXISTS);
  g_autofree char *found = is_here ? NULL : line_program_path(WORDS(versioned));
  g_autofree char *path = found ? g_find_program_in_path(found) : realpath(named, NULL);
  if (!path || !is_installed(path, versioned)) {
    refuse(compilation, ERROR_USAGE,
           "%s names %s, which is no clang on the PATH. Name the clang to run after --",
           compilation->config->name, named);
    return NULL;
  }
  if (!is_here)
    note(compilation->notes, NOTE_INFO, "this machine has no %s, so %s is run in its place", named,
         versioned);
  return g_steal_pointer(&path);
}

const char *front_loading_word(const char *const *cc1) {
  static Rule flag = {.source = "^(?:-mllvm=)?-+([^=]*)"};
  static Rule loading = {.source =
                             "^(?:-mllvm=)?(?:@|-(?![DUI]|add-plugin|plugin-arg)[-\\w]*plugin)"};
  for (; *cc1; cc1++) {
    g_autofree char *name = rule_capture(&flag, *cc1);
    if (rule_matches(&loading, *cc1) || (name && flag_roles(name) & FLAG_LOADS))
      return *cc1;
  }
  return NULL;
}

static void replace_word(char **word, char *replacement) {
  g_free(*word);
  *word = replacement;
}

// clang writes the script beside the preprocessed source, whose name is the last word.
static void find_source(Compilation *compilation, GStrv cc1) {
  const char *script = compilation->config->name;
  char **source = &cc1[g_strv_length(cc1) - 1];
  g_autofree char *folder = g_path_get_dirname(script);
  g_autofree char *path = path_from(folder, *source);
  g_autofree char *name = g_path_get_basename(*source);
  bool is_there = g_file_test(path, G_FILE_TEST_EXISTS);
  replace_word(source, is_there ? path_as_operand(path) : g_build_filename(folder, name, NULL));
  if (!g_file_test(*source, G_FILE_TEST_EXISTS))
    refuse(compilation, ERROR_INPUT, "%s needs its source file %s", script, *source);
}

GStrv read_crash_script(Compilation *compilation) {
  const FrontConfig *config = compilation->config;
  g_autofree char *text =
      g_strndup(g_bytes_get_data(config->input, NULL), g_bytes_get_size(config->input));
  g_autoptr(GPtrArray) jobs = read_jobs(text);
  if (jobs->len == 0 || !is_cc1(jobs->pdata[0]))
    refuse(compilation, ERROR_INPUT, "%s has no `clang -cc1` command", config->name);
  else if (compilation->words && compilation->words[1])
    refuse(compilation, ERROR_USAGE,
           "a crash script has its own flags: after --, name only the clang to run");
  else if (front_loading_word(jobs->pdata[0]))
    refuse(compilation, ERROR_USAGE,
           "%s has %s, which can run other code. Delete that word or, if you trust the script, "
           "give its -cc1 command after --",
           config->name, front_loading_word(jobs->pdata[0]));
  if (compilation->error)
    return NULL;
  // Plugins that were built into the other machine's clang, such as Chromium's, only check source.
  g_auto(GStrv) cc1 = words_without(jobs->pdata[0], NULL, "-add-plugin|-plugin-arg-.*");
  find_source(compilation, cc1);
  char *clang = compilation->words ? g_strdup(compilation->words[0])
                                   : choose_clang(compilation, text, cc1[0]);
  if (clang)
    replace_word(&cc1[0], clang);
  return compilation->error ? NULL : g_steal_pointer(&cc1);
}
