#include "text/language.h"

const Pass *language_pass(const Language *language, const char *name) {
  const Pass *pass = NULL;
  for (size_t i = 0; (pass = language->pass_at(i)) && !g_str_equal(pass->name, name);)
    i++;
  return pass;
}

const void *language_apply_all(const Language *language, const Pass *pass, const void *model) {
  g_autoptr(GArray) counts = language->count_items(pass, 0, model);
  Span all = {0, item_total(counts)};
  return all.end > 0 ? language->apply(pass, 0, model, counts, all) : NULL;
}

GBytes *language_apply_to_text(const Language *language, const char *pass, GBytes *text) {
  const void *model = language->parse("", text, NULL);
  const void *edited =
      model ? language_apply_all(language, language_pass(language, pass), model) : NULL;
  GBytes *result = edited ? language->print(edited) : g_bytes_ref(text);
  g_clear_pointer(&edited, language->unref);
  g_clear_pointer(&model, language->unref);
  return result;
}
