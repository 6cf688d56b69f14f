// From clang's driver, or its crash script, to the `clang -cc1` that fails.
#include "base/error.h"
#include "base/files.h"
#include "base/rule.h"
#include "llc/find.h"
#include "stages/front/cc1.h"

enum { SHOWN_LINES = 10 };

// `clang -###` and the crash script both print each job as a shell would read it, after a space.
// Nothing is ever expanded. An array of GStrv.
static GPtrArray *read_jobs(const char *text) {
  GPtrArray *jobs = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) words = NULL;
    int count = 0;
    if (g_shell_parse_argv(*line, &count, &words, NULL) && count > 2 &&
        (g_str_has_prefix(*line, " \"") || g_str_equal(words[1], "-cc1")))
      g_ptr_array_add(jobs, g_steal_pointer(&words));
  }
  return jobs;
}

static bool is_cc1(const char *const *job) {
  return g_strcmp0(job[1], "-cc1") == 0;
}

static void replace_word(char **word, char *replacement) {
  g_free(*word);
  *word = replacement;
}

// A crash script may come from a stranger, with programs beside it. So its clang is run only if it
// is the `clang` or `clang-N` of a folder on the PATH. Returns that path, or NULL.
static char *installed_clang(const char *script, const char *named) {
  static Rule release_line = {.source = "^# Crash reproducer for .*?version (\\d+)"};
  g_autofree char *release = rule_capture(&release_line, script);
  g_autofree char *versioned = g_strconcat("clang-", release, NULL);
  g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", 0);
  for (char **folder = folders; *folder; folder++)
    for (const char *const *name = WORDS(versioned, "clang"); *name; name++) {
      g_autofree char *path = g_build_filename(*folder, *name, NULL);
      if (g_path_is_absolute(path) && file_is_same(path, named) &&
          g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&path);
    }
  return NULL;
}

// The first word that makes clang load or run other code, or that hides more words in a file.
static const char *find_loading_word(const char *const *cc1) {
  static Rule flag = {.source = "^(?:-mllvm=)?-+([^=]*)"};
  static Rule loading = {.source = "^(?:-mllvm=)?@|^-f(?:pass-plugin|plugin|[-a-z]*-plugin-path)"};
  for (; *cc1; cc1++) {
    g_autofree char *name = rule_capture(&flag, *cc1);
    if (rule_matches(&loading, *cc1) || (name && flag_roles(name) & FLAG_LOADS))
      return *cc1;
  }
  return NULL;
}

static GPtrArray *jobs_of_script(Compilation *compilation, GError **error) {
  const FrontConfig *config = compilation->config;
  g_autofree char *text =
      g_strndup(g_bytes_get_data(config->input, NULL), g_bytes_get_size(config->input));
  g_autoptr(GPtrArray) jobs = read_jobs(text);
  char **cc1 = jobs->len > 0 ? jobs->pdata[0] : NULL;
  if (!cc1 || !is_cc1(as_words(cc1))) {
    fail(error, ERROR_INPUT, "%s has no `clang -cc1` command", config->name);
    return NULL;
  }
  if (compilation->words && compilation->words[1]) {
    fail(error, ERROR_USAGE,
         "a crash script has its own flags: after --, name only the clang to run");
    return NULL;
  }
  g_autofree char *clang =
      compilation->words ? g_strdup(compilation->words[0]) : installed_clang(text, cc1[0]);
  const char *loading = find_loading_word(as_words(cc1));
  if (!clang || loading) {
    fail(error, ERROR_USAGE,
         loading ? "%s has %s, which can run other code. Delete that word or, if you trust the "
                   "script, give its -cc1 command after --"
                 : "%s names %s, which is no clang on the PATH. Name the clang to run after --",
         config->name, loading ? loading : cc1[0]);
    return NULL;
  }
  replace_word(&cc1[0], g_steal_pointer(&clang));
  if (!compilation->words)
    compilation->words = words_join(WORDS(cc1[0]), NULL);
  // clang writes the script beside the preprocessed source, and names that without its folder.
  char **source = &cc1[g_strv_length(cc1) - 1];
  g_autofree char *folder = g_path_get_dirname(config->name);
  if (!g_path_is_absolute(*source))
    replace_word(source, g_build_filename(folder, *source, NULL));
  if (!g_file_test(*source, G_FILE_TEST_EXISTS)) {
    fail(error, ERROR_INPUT, "%s needs its source file %s", config->name, *source);
    return NULL;
  }
  g_ptr_array_set_size(jobs, 1);
  return g_steal_pointer(&jobs);
}

static GPtrArray *jobs_of_driver(const Compilation *compilation, GError **error) {
  if (is_cc1(as_words(compilation->words))) {
    GPtrArray *jobs = read_jobs("");
    g_ptr_array_add(jobs, g_strdupv(compilation->words));
    return jobs;
  }
  // With -save-temps, no one job would go from source to code.
  g_auto(GStrv) words = words_without(as_words(compilation->words), "--?save-temps(?:=.*)?", "");
  g_auto(GStrv) dry_run = words_join(as_words(words), WORDS("-###"));
  g_autoptr(Response) response = compilation_run(compilation, as_words(dry_run), error);
  if (!response)
    return NULL;
  g_autoptr(GPtrArray) jobs = read_jobs(response->run->err->str);
  bool is_gcc = strstr(response->run->err->str, "COLLECT_GCC");
  if (jobs->len > 0 && !is_gcc)
    return g_steal_pointer(&jobs);
  g_autofree char *tail = run_output_tail(response->run, SHOWN_LINES);
  if (is_gcc)
    fail(error, ERROR_USAGE, "%s is GCC, which has no LLVM back end", words[0]);
  else
    fail(error, ERROR_USAGE, "%s would not compile %s:\n%s", words[0],
         compilation->config->name ? compilation->config->name : "anything", tail);
  return NULL;
}

static bool translate_cc1(Compilation *compilation, const char *const *cc1, GError **error) {
  g_autofree char *path = scratch_path(compilation->folder, "optimised.ll");
  g_auto(GStrv) emitter = cc1_redirect(cc1, path, true);
  g_autoptr(Response) response = compilation_run(compilation, as_words(emitter), error);
  if (!response)
    return false;
  if (!run_succeeded(response->run))
    return fail_before_back_end(compilation, response->run, error);
  compilation->modules = compilation_products(compilation, "optimised.ll");
  compilation->llc = llc_beside(cc1[0]);
  cc1_to_llc_flags(cc1, compilation);
  return true;
}

// With -flto, clang leaves the back end to the linker.
static bool runs_back_end(const char *const *job) {
  return is_cc1(job) && (g_strv_contains(job, "-emit-obj") || g_strv_contains(job, "-S"));
}

bool translate_clang(Compilation *compilation, GError **error) {
  const FrontConfig *config = compilation->config;
  bool is_script = config->input && input_kind(config->input) == INPUT_CRASH_SCRIPT;
  g_autoptr(GPtrArray) jobs =
      is_script ? jobs_of_script(compilation, error) : jobs_of_driver(compilation, error);
  if (!jobs)
    return false;
  const char *const *last = jobs->pdata[jobs->len - 1];
  g_autoptr(GError) cause = NULL;
  // There are several jobs for several sources, architectures or devices.
  for (size_t i = 0; i < jobs->len; i++) {
    const char *const *job = jobs->pdata[i];
    if (!runs_back_end(job) && !(job == last && is_cc1(job)))
      continue;
    g_auto(GStrv) compiler = cc1_redirect(job, "/dev/null", false);
    g_clear_error(&cause);
    if (compilation_must_fail(compilation, as_words(compiler), &cause))
      return translate_cc1(compilation, job, error);
    if (!error_is(cause, ERROR_NOT_INTERESTING))
      break;
  }
  if (!cause || (error_is(cause, ERROR_NOT_INTERESTING) && !config->name && !is_cc1(last)))
    return translate_link(compilation, last, error);
  g_propagate_error(error, g_steal_pointer(&cause));
  return false;
}
