// Passes that change only numbers and names.
#include "ir/model/syntax.h"
#include "mir/edit/ir_users.h"
#include "mir/edit/numbering.h"
#include "mir/passes/ir_shared.h"
#include "mir/passes/passes.h"

void reduce_numbers(Edit *edit) {
  static bool (*const STEPS[])(Function *) = {renumber_blocks, renumber_registers,
                                              renumber_objects};
  Module *module = edit->module;
  for (size_t i = 0; i < module_length(module); i++)
    for (size_t j = 0; j < G_N_ELEMENTS(STEPS); j++)
      if (choose(edit))
        STEPS[j](module_edit(module, i));
  run_on_ir(edit, ir_reduce_numbers);
}

// The names that might be changed, in order: machine functions, IR entities, external symbols.
static GPtrArray *list_names(const Module *module) {
  GPtrArray *names = g_ptr_array_new();
  for (size_t i = 0; i < module_length(module); i++)
    g_ptr_array_add(names, (void *)function_global(module_at(module, i)));
  for (size_t i = 0; i < ir_length(module->ir); i++) {
    const Phrase *name = ir_entity(module->ir, i)->name;
    // To machine code, a type such as "%0" or "%bb.1" is a register or a block. Unnamed globals
    // must stay in sequence.
    if (name && (name->kind == TOKEN_GLOBAL || name->kind == TOKEN_LOCAL) && !ir_is_numbered(name))
      g_ptr_array_add(names, (void *)name);
  }
  for (size_t f = 0; f < module_length(module); f++) {
    FOR_EACH_INSTRUCTION (module_at(module, f), block, i)
      for (size_t j = block_at(block, i)->kind == INSTRUCTION_INLINE_ASM;
           j < block_at(block, i)->count; j++) {
        const Phrase *text = block_at(block, i)->operands[j].value;
        if (text->kinds & KIND(TOKEN_SYMBOL))
          g_ptr_array_add(names, (void *)text->words[phrase_find(text, KIND(TOKEN_SYMBOL))].atom);
      }
  }
  return names;
}

static void rename_functions(Module *module, GHashTable *renaming) {
  for (size_t i = 0; i < module_length(module); i++) {
    const Phrase *name = g_hash_table_lookup(renaming, function_global(module_at(module, i)));
    if (name)
      module_edit(module, i)->name = intern(module->arena, atom_spelling(name));
  }
}

void reduce_names(Edit *edit) {
  Module *module = edit->module;
  run_on_ir(edit, ir_reduce_local_names);
  g_autoptr(GPtrArray) names = list_names(module);
  IrEdit ir_edit = {.module = module->ir, .choice = edit->choice};
  g_autoptr(GHashTable) renaming =
      ir_choose_global_names(&ir_edit, module->arena, names, module_length(module));
  if (g_hash_table_size(renaming) > 0) {
    rename_functions(module, renaming);
    rename_in_module(module, renaming);
  }
}
