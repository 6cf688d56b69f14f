#include "mir/inspect.h"

#include "base/error.h"
#include "ir/call/language.h"
#include "ir/model/check.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/passes/language.h"
#include "mir/analysis/check.h"
#include "mir/edit/numbering.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/passes/language.h"

static bool is_ir(const char *name, GBytes *text) {
  return g_str_has_suffix(name, IR_LANGUAGE.suffix) || ir_starts_file(text);
}

static GBytes *clone_ir(const char *name, GBytes *text, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  return module ? ir_print(module) : NULL;
}

static GBytes *clone_mir(const char *name, GBytes *text, GError **error) {
  g_autoptr(Module) module = module_parse(name, text, error);
  if (!module)
    return NULL;
  g_autoptr(Module) clone = module_clone(module);
  for (size_t i = 0; i < module_length(clone); i++)
    renumber_blocks(module_edit(clone, i));
  return module_print(clone);
}

GBytes *inspect_clone(const char *name, GBytes *text, GError **error) {
  return is_ir(name, text) ? clone_ir(name, text, error) : clone_mir(name, text, error);
}

bool inspect_check(const char *name, GBytes *text, GError **error) {
  const Language *language = is_ir(name, text) ? &IR_LANGUAGE : &MIR_LANGUAGE;
  const void *model = language->parse(name, text, error);
  if (!model)
    return false;
  g_autoptr(GString) problems = g_string_new(NULL);
  if (language == &IR_LANGUAGE)
    ir_check((IrModule *)model, name, problems);
  else
    check_module(model, name, problems);
  language->unref(model);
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

// The passes on IR that --run borrows are listed only once.
static void list_passes(GString *list, const Language *language, const char *mark) {
  const Pass *pass = NULL;
  for (size_t i = 0; (pass = language->pass_at(i)); i++)
    if (language != &CALL_LANGUAGE || !language_pass(&IR_LANGUAGE, pass->name))
      g_string_append_printf(list, "%-20s %s%s\n", pass->name, mark, pass->summary);
}

// Scripts take the first word of each line for a pass, so there are no headings.
char *inspect_passes(void) {
  GString *list = g_string_new(NULL);
  list_passes(list, &MIR_LANGUAGE, "");
  list_passes(list, &IR_LANGUAGE, "IR: ");
  list_passes(list, &CALL_LANGUAGE, "--run: ");
  return g_string_free(list, false);
}
