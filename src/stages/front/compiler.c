#include "stages/front/compiler.h"

#include "base/error.h"
#include "base/files.h"
#include "exec/linux/machine.h"

enum { SHOWN_LINES = 10 };

Response *compilation_run(const Compilation *compilation, const char *const *words,
                          GError **error) {
  g_auto(GStrv) all = words_join(as_words(compilation->launcher), words);
  g_autoptr(Command) command = command_verbatim(as_words(all));
  return runner_run(compilation->runner,
                    &(Request){.command = command, .purpose = PURPOSE_PROBE, .compiles = true},
                    error);
}

bool compilation_must_fail(Compilation *compilation, const char *const *words, GError **error) {
  if (!compilation->config->must_fail)
    return true;
  g_clear_pointer(&compilation->failure, response_unref);
  compilation->failure = compilation_run(compilation, words, error);
  const char *name = compilation->config->name;
  if (compilation->failure && run_succeeded(compilation->failure->run))
    return fail(error, ERROR_NOT_INTERESTING, "%s is not interesting: %s %s it without error",
                name ? name : "the input", compilation->words[0], name ? "compiles" : "links");
  return compilation->failure != NULL;
}

bool fail_before_back_end(const Compilation *compilation, const Run *run, GError **error) {
  g_autofree char *tail = run_output_tail(run, SHOWN_LINES);
  return fail(
      error, ERROR_NOT_INTERESTING,
      "the failure is not in the back end: %s fails before its back end starts, so there is "
      "no optimised IR to reduce:\n%s",
      compilation->words[0], tail);
}

void compilation_add_flag(Compilation *compilation, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(compilation->flags, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

static int compare_names(const void *a, const void *b) {
  return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *compilation_products(const Compilation *compilation, const char *pattern) {
  g_autofree char *path = scratch_path(compilation->folder, NULL);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; folder && (name = g_dir_read_name(folder));)
    if (g_pattern_match_simple(pattern, name))
      g_ptr_array_add(paths, scratch_path(compilation->folder, name));
  g_ptr_array_sort(paths, compare_names);
  GPtrArray *products = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  for (size_t i = 0; i < paths->len; i++) {
    GBytes *content = file_read(paths->pdata[i], machine_input_limit(), NULL);
    if (content)
      g_ptr_array_add(products, content);
  }
  return products;
}

static bool matches_fully(const char *pattern, const char *word) {
  g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);
  return g_regex_match_simple(whole, word, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

GStrv words_without(const char *const *words, const char *alone, const char *with_value) {
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  for (; *words; words++)
    if (words[1] && matches_fully(with_value, *words))
      words++;
    else if (!matches_fully(alone, *words))
      g_strv_builder_add(kept, *words);
  return g_strv_builder_end(kept);
}
