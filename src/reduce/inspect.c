#include "reduce/inspect.h"

#include "analysis/check.h"

#include "base/error.h"
#include "edit/numbering.h"
#include "mir/parse.h"
#include "mir/print.h"
#include "passes/mir/language.h"
#include "passes/mir/pass.h"

GBytes *inspect_clone(const char *name, GBytes *text, const Notes *notes, GError **error) {
  g_autoptr(Module) module = module_parse(name, text, error);
  if (!module)
    return NULL;
  if (!module->ir && module_length(module) == 0)
    note(notes, NOTE_WARNING, "%s is empty, or holds only comments", name);
  for (size_t i = 0; i < module_length(module); i++) {
    const Function *source = module_at(module, i);
    g_autoptr(GHashTable) numbering = block_numbering(source);
    module->functions->pdata[i] = function_clone(source, numbering);
    function_unref(source);
  }
  return module_print(module);
}

bool inspect_check(const char *name, GBytes *text, GError **error) {
  g_autoptr(Module) module = (Module *)MIR_LANGUAGE.parse(name, text, error);
  if (!module)
    return false;
  g_autoptr(GString) problems = g_string_new(NULL);
  check_module(module, name, problems);
  return problems->len == 0 || fail(error, ERROR_INPUT, "%s", g_strchomp(problems->str));
}

static void name_symbols(Function *function, unsigned *counter) {
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Phrase *text = block_at(block, i)->operands[j].value;
      for (size_t k = 0; k + 1 < text->count; k++)
        if (word_is(text, k, "mcsymbol") && word_is(text, k + 1, ">")) {
          g_autofree char *named = g_strdup_printf(".Lsym%u>", (*counter)++);
          block_edit(block, i)->operands[j].value =
              phrase_replace(function->arena, text, (Span){k + 1, k + 2}, named);
        }
    }
}

GBytes *inspect_name_symbols(const char *name, GBytes *text, GError **error) {
  g_autoptr(Module) module = module_parse(name, text, error);
  if (!module)
    return NULL;
  unsigned counter = 0;
  for (size_t i = 0; i < module_length(module); i++)
    name_symbols(module_edit(module, i), &counter);
  return counter > 0 ? module_print(module) : g_bytes_ref(text);
}

char *inspect_passes(void) {
  GString *list = g_string_new(NULL);
  for (const MirPass *pass = MIR_PASSES; pass->pass.name; pass++)
    g_string_append_printf(list, "%-20s %s\n", pass->pass.name, pass->pass.summary);
  return g_string_free(list, false);
}
