#include "stages/front/compiler.h"

#include "base/files.h"
#include "exec/linux/machine.h"
#include "llc/find.h"
#include "stages/front/line.h"

Response *compilation_ask(Compilation *compilation, const Request *request) {
  return compilation->error ? NULL : runner_run(compilation->runner, request, &compilation->error);
}

Response *compilation_run(Compilation *compilation, const char *const *words,
                          const char *const *more) {
  g_auto(GStrv) start = words_join(as_words(compilation->launcher), words);
  g_auto(GStrv) all = words_join(as_words(start), more);
  g_autoptr(Command) command = command_verbatim(as_words(all));
  // An earlier run's response would come without its files.
  Request request = {
      .command = command, .purpose = PURPOSE_PROBE, .start = START_FRESH, .compiles = true};
  return compilation_ask(compilation, &request);
}

Response *compilation_run_trying(Compilation *compilation, const char *const *words,
                                 const char *flag) {
  g_autoptr(Response) response = compilation_run(compilation, words, WORDS(flag));
  if (response && strstr(response->run->err->str, "Unknown command line argument"))
    return compilation_run(compilation, words, NULL);
  return g_steal_pointer(&response);
}

bool compilation_failed(const Compilation *compilation) {
  return compilation->outcome && !run_succeeded(compilation->outcome->run);
}

char *compilation_path(const Compilation *compilation, const char *name) {
  const char *const *words = compilation->config->words;
  g_autofree char *path = words ? line_path(words, name) : g_strdup(name);
  g_autofree char *here = g_get_current_dir();
  return path_from(here, path);
}

void compilation_add_flag(Compilation *compilation, FlagUse use, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *flag = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  for (HalfKind half = HALF_OPTIMISER; half <= HALF_BACK_END; half++)
    if (use & 1U << half)
      g_ptr_array_add(compilation->flags[half], g_strdup(flag));
}

void compilation_find_tools(Compilation *compilation, const char *program) {
  for (HalfKind half = HALF_OPTIMISER; half <= HALF_BACK_END; half++)
    compilation->tools[half] = tool_beside(tool_name(half), program);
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

void unit_free(Unit *unit) {
  g_bytes_unref(unit->content);
  g_strfreev(unit->pipelines);
  g_free(unit);
}

GPtrArray *units_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)unit_free);
}

void units_add(GPtrArray *units, const Compilation *compilation, const char *pattern,
               const char *const *pipelines) {
  g_autoptr(GPtrArray) products = compilation_products(compilation, pattern);
  for (size_t i = 0; i < products->len && !compilation->error; i++) {
    Unit unit = {g_bytes_ref(products->pdata[i]), words_join(pipelines, NULL)};
    g_ptr_array_add(units, g_memdup2(&unit, sizeof unit));
  }
}

GBytes *text_without(GBytes *text, Rule *rule) {
  char *rest = rule_replace(rule, g_bytes_get_data(text, NULL), "");
  return rest ? g_bytes_new_take(rest, strlen(rest)) : g_bytes_ref(text);
}

static bool matches_fully(const char *pattern, const char *word) {
  g_autofree char *whole = pattern ? g_strdup_printf("^(?:%s)$", pattern) : NULL;
  return whole && g_regex_match_simple(whole, word, G_REGEX_RAW | G_REGEX_DOTALL, 0);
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
