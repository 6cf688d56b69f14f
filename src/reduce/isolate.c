#include "reduce/isolate.h"

// All the parts together take one compilation, and all that follows a seventh of that.
enum { PARTS = 8, SMALL_FILE_BYTES = 32 << 10 };

// A search whose steps are the parts of the input, first without debug info and then with it.
typedef struct {
  Driver *driver;
  const char *const *functions;
  size_t count;
  bool strips; // debug info may go, and has not proved to be needed
  bool found;
} Isolation;

typedef struct {
  Step step;
  size_t index; // from PARTS on, the parts have their debug info
  Size size;
} Part;

static const void *cut_out(const Isolation *isolation, size_t index) {
  const Language *language = isolation->driver->config->language;
  size_t each = (isolation->count + PARTS - 1) / PARTS;
  size_t first = MIN(index % PARTS * each, isolation->count);
  g_autofree const char **names = g_new0(const char *, each + 1);
  memcpy((void *)names, (const void *)(isolation->functions + first),
         MIN(each, isolation->count - first) * sizeof *names);
  const void *model = *names ? language->isolate(isolation->driver->input, names) : NULL;
  const void *stripped =
      model && index < PARTS
          ? language_apply_all(language, language_pass(language, "debug-info"), model)
          : NULL;
  if (stripped)
    language->unref(model);
  return stripped ? stripped : model;
}

static Step *follow(const Step *last, bool accepted, void *data) {
  const Isolation *isolation = data;
  const Language *language = isolation->driver->config->language;
  size_t index = last ? ((const Part *)last)->index + 1 : isolation->strips ? 0 : PARTS;
  for (; !accepted && index < (size_t)2 * PARTS; index++) {
    const void *model = cut_out(isolation, index);
    if (!model)
      continue;
    g_autoptr(GBytes) text = language->print(model);
    Size size = language->weigh(model, g_bytes_get_size(text)).size;
    language->unref(model);
    // The function that llc names is nearly always the one.
    if (size.bytes < isolation->driver->best.size.bytes)
      return g_memdup2(
          &(Part){{g_steal_pointer(&text), isolation->count == 1, MARGIN_WIDE}, index, size},
          sizeof(Part));
  }
  return NULL;
}

static void free_part(Step *part) {
  g_bytes_unref(part->text);
  g_free(part);
}

static bool commit(const Step *step, const Trial *trial, void *data, GError **error) {
  Isolation *isolation = data;
  Driver *driver = isolation->driver;
  const Part *part = (const Part *)step;
  isolation->found = trial_verdict(trial) == VERDICT_INTERESTING;
  isolation->strips &= !isolation->found || part->index < PARTS;
  return driver_commit(driver, language_pass(driver->config->language, "functions"),
                       &(Accepted){step->text, part->size}, trial, error);
}

static bool try_parts(Isolation *isolation, const char *const *functions, GError **error) {
  Driver *driver = isolation->driver;
  const Language *language = driver->config->language;
  *isolation =
      (Isolation){driver, functions, g_strv_length((GStrv)functions), isolation->strips, false};
  if (!speculate(&(Search){follow, commit, free_part, isolation, 0}, driver->oracle, error) ||
      !isolation->found)
    return false;
  const void *part = language_reread(language, driver->input, driver->best.text);
  if (part) {
    language->unref(driver->input);
    driver->input = part;
    g_bytes_unref(driver->start.text);
    driver->start = (Accepted){g_bytes_ref(driver->best.text), driver->best.size};
  }
  return part != NULL;
}

static bool selects(const ReduceConfig *config, const char *pass) {
  return search_selects(&config->search, language_pass(config->language, pass));
}

bool isolate_failure(Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  const char *suspect = criterion_suspect(config->criterion);
  Isolation isolation = {.driver = driver, .strips = selects(config, "debug-info")};
  if (!config->language->isolate || !selects(config, "functions"))
    return false;
  if (suspect && try_parts(&isolation, WORDS(suspect), error))
    return true;
  bool found = false;
  while (!*error && driver->best.size.bytes > SMALL_FILE_BYTES) {
    g_auto(GStrv) functions = config->language->function_names(driver->input);
    if (g_strv_length(functions) < 2 || !try_parts(&isolation, as_words(functions), error))
      break;
    found = true;
  }
  return found && !*error;
}
