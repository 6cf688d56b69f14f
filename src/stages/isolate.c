#include "stages/isolate.h"

#include "ir/tools.h"
#include "reduce/languages.h"

// All the parts together take one compilation, and all that follows a seventh of that.
enum { PARTS = 8, SMALL_MODULE_BYTES = 32 << 10 };

typedef struct {
  Work *work;
  const Commands *commands;
  bool keep_debug_info;
} Isolation;

static GBytes *first_failing_part(const Isolation *isolation, GBytes *ir,
                                  const char *const *functions) {
  size_t count = g_strv_length((char **)functions);
  size_t size = (count + PARTS - 1) / PARTS;
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  for (size_t first = 0; first < count && !runner_is_late(isolation->work->runner); first += size) {
    g_autofree const char **names = g_new0(const char *, size + 1);
    memcpy((void *)names, (const void *)(functions + first),
           MIN(size, count - first) * sizeof *names);
    GBytes *part = ir_isolate_functions("", ir, names, isolation->keep_debug_info, NULL);
    if (part)
      g_ptr_array_add(parts, part);
  }
  size_t found = probe_texts(isolation->work, isolation->commands, parts, &IR_LANGUAGE);
  return found < parts->len ? g_bytes_ref(parts->pdata[found]) : NULL;
}

// Without debug info, unless that has proved to be needed.
static GBytes *failing_part(Isolation *isolation, GBytes *ir, const char *const *functions) {
  GBytes *part = first_failing_part(isolation, ir, functions);
  if (part || isolation->keep_debug_info || isolation->work->error ||
      !memmem(g_bytes_get_data(ir, NULL), g_bytes_get_size(ir), "!DI", strlen("!DI")))
    return part;
  Isolation second = {isolation->work, isolation->commands, true};
  part = first_failing_part(&second, ir, functions);
  isolation->keep_debug_info = part != NULL;
  return part;
}

static bool selects(const Work *work, const char *pass) {
  return search_selects(&work->config->search, language_pass(&IR_LANGUAGE, pass));
}

GBytes *isolate_failure(Work *work, const Commands *commands, GBytes *ir) {
  if (!selects(work, "functions"))
    return g_bytes_ref(ir);
  Isolation isolation = {work, commands, !selects(work, "debug-info")};
  const char *named = criterion_suspect(work->criterion);
  runner_enter(work->runner, "isolating the failing function");
  GBytes *part = named ? failing_part(&isolation, ir, WORDS(named)) : NULL;
  if (part)
    return part;
  if (named)
    note(work->notes, NOTE_DETAIL, "the suspected function does not fail by itself");
  g_autoptr(GBytes) best = g_bytes_ref(ir);
  while (!work->error && g_bytes_get_size(best) > SMALL_MODULE_BYTES) {
    g_auto(GStrv) functions = ir_defined_functions("", best, NULL);
    if (!functions || g_strv_length(functions) < 2 ||
        !(part = failing_part(&isolation, best, as_words(functions))))
      break;
    g_bytes_unref(best);
    best = part;
  }
  return g_steal_pointer(&best);
}
