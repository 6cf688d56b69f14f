#include "reduce/languages.h"

#include "ir/tools.h"

const Language *const LANGUAGES[] = {&MIR_LANGUAGE, &IR_LANGUAGE, NULL};

const Pass *language_pass(const Language *language, const char *name) {
  const Pass *pass = NULL;
  for (size_t i = 0; (pass = language->pass_at(i)) && !g_str_equal(pass->name, name);)
    i++;
  return pass;
}

GBytes *language_apply_all(const Language *language, const char *pass_name, GBytes *text) {
  const Pass *pass = language_pass(language, pass_name);
  const void *model = language->parse("", text, NULL);
  if (!model)
    return g_bytes_ref(text);
  g_autoptr(GArray) counts = language->count_items(pass, 0, model);
  const void *edited = language->apply(pass, 0, model, counts, (Span){0, item_total(counts)});
  GBytes *result = edited ? language->print(edited) : g_bytes_ref(text);
  if (edited)
    language->unref(edited);
  language->unref(model);
  return result;
}

static GBytes *mir_stripped(GBytes *text) {
  return language_apply_all(&MIR_LANGUAGE, "debug-info", text);
}

static GBytes *ir_stripped(GBytes *text) {
  GBytes *stripped = ir_without_debug_info("", text, NULL);
  return stripped ? stripped : g_bytes_ref(text);
}

Setup language_setup(const Language *language, const Commands *commands,
                     const Criterion *criterion) {
  Setup setup = {*commands, language->suffix, NULL};
  if (criterion_test(criterion)->debug_invariance)
    setup.reference_text = language == &IR_LANGUAGE ? ir_stripped : mir_stripped;
  return setup;
}
