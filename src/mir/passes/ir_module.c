// Passes that drop the IR module, or the references to its globals and debug info.
#include "ir/edit/debug_info.h"
#include "mir/edit/ir_links.h"
#include "mir/passes/passes.h"

static void drop_module(Edit *edit, bool to_self) {
  Module *module = edit->module;
  if (!module->ir || module_length(module) == 0 || !choose(edit))
    return;
  for (size_t i = 0; i < module_length(module); i++)
    unlink_ir_module(module_edit(module, i), to_self);
  g_clear_pointer(&module->ir, ir_module_unref);
}

void reduce_ir_module(Edit *edit) {
  drop_module(edit, false);
}

// Some opcodes take a global and no external symbol.
void reduce_ir_module_to_self(Edit *edit) {
  drop_module(edit, true);
}

void reduce_debug_info(Edit *edit) {
  Module *module = edit->module;
  if (!choose(edit))
    return;
  for (size_t i = 0; i < module_length(module); i++)
    strip_debug_info(module_edit(module, i));
  if (module->ir)
    ir_strip_debug_info(module->ir);
}

void reduce_ir_globals(Edit *edit) {
  Module *module = edit->module;
  g_autoptr(GHashTable) functions = module_index_functions(module);
  for (size_t f = 0; module->ir && f < module_length(module); f++) {
    Function *function = module_edit(module, f);
    FOR_EACH_INSTRUCTION (function, block, i)
      for (size_t j = 0; j < block_at(block, i)->count; j++) {
        const Operand *operand = &block_at(block, i)->operands[j];
        const Phrase *text = operand->value;
        size_t word = phrase_find(text, KIND(TOKEN_GLOBAL));
        if (operand->kind != OPERAND_OTHER || word == text->count ||
            word_is(text, 0, "intrinsic") ||
            g_hash_table_contains(functions, text->words[word].atom) || !choose(edit))
          continue;
        const Phrase *symbol =
            intern_printf(module->arena, "&%s", atom_spelling(text->words[word].atom));
        block_edit(block, i)->operands[j].value =
            phrase_replace(module->arena, text, (Span){word, word + 1}, symbol->text);
      }
  }
}
