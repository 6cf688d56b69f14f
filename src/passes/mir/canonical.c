// Passes that change only numbers and names.
#include "edit/ir_body.h"
#include "edit/numbering.h"
#include "passes/mir/passes.h"

#include <string.h>

void reduce_numbers(Edit *edit) {
  static bool (*const STEPS[])(Function *) = {renumber_blocks, renumber_registers,
                                              renumber_objects};
  Module *module = edit->module;
  for (size_t i = 0; i < module_length(module); i++)
    for (size_t j = 0; j < G_N_ELEMENTS(STEPS); j++)
      if (choose(edit))
        STEPS[j](module_edit(module, i));
  if (module->ir && choose(edit))
    renumber_ir(module);
}

typedef struct {
  Edit *edit;
  GHashTable *taken; // names without their sigil
  GHashTable *met;
  GHashTable *renaming;
  unsigned counters[3]; // functions, other globals, types
} Renamer;

typedef enum { NAME_FUNCTION, NAME_GLOBAL, NAME_TYPE } NameKind;

static const Phrase *free_name(Renamer *renamer, NameKind kind) {
  Arena *arena = renamer->edit->module->arena;
  for (unsigned *counter = &renamer->counters[kind];; ++*counter) {
    const Phrase *name = intern_printf(arena, "%c%.0u", "fgT"[kind], *counter);
    if (!g_hash_table_contains(renamer->taken, name))
      return name;
  }
}

static bool is_neutral(const char *name) {
  return *name && strchr("fgT", *name) && strspn(name + 1, "0123456789") == strlen(name + 1);
}

static void offer(Renamer *renamer, const Phrase *atom, NameKind kind) {
  Arena *arena = renamer->edit->module->arena;
  const char *old = atom_spelling(atom);
  if (!phrase_set_add(renamer->met, atom) || g_str_has_prefix(old, "llvm.") ||
      (is_neutral(old) && strlen(old) == 1) || !choose(renamer->edit))
    return;
  const Phrase *name = free_name(renamer, kind);
  if (is_neutral(old) && strlen(old) <= name->length)
    return;
  phrase_set_add(renamer->taken, name);
  phrase_table_put(renamer->renaming, atom, intern_printf(arena, "%c%s", *atom->text, name->text));
  if (atom->kind == TOKEN_GLOBAL)
    phrase_table_put(renamer->renaming, intern_printf(arena, "$%s", old),
                     intern_printf(arena, "$%s", name->text));
}

// The names that might be changed, in order: machine functions, IR entities, external symbols.
static GPtrArray *list_names(const Module *module) {
  GPtrArray *names = g_ptr_array_new();
  for (size_t i = 0; i < module_length(module); i++)
    g_ptr_array_add(names, (void *)function_global(module_at(module, i)));
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Phrase *name = module_entity(module, i)->name;
    // A numbered type is spelled like a virtual register, and has nothing to hide.
    if (name &&
        (name->kind == TOKEN_GLOBAL || (*name->text == '%' && !g_ascii_isdigit(name->text[1]))))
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

// LLVM tells one kind of exception handling from another by the personality's name.
static void spare_personalities(const Module *module, GHashTable *met) {
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Phrase *text = module_entity(module, i)->text;
    bool after = false;
    for (size_t j = 0; module_entity(module, i)->line_count > 0 && j < text->count; j++) {
      after |= word_is(text, j, "personality");
      if (after)
        phrase_set_add(met, text->words[j].atom);
    }
  }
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
  g_autoptr(IrBodies) bodies = ir_bodies_new(module);
  for (size_t i = 0; i < module_entity_count(module); i++)
    if (module_entity(module, i)->line_count > 0 && choose(edit))
      name_ir_locals(bodies, i, LOCALS_ALL);

  g_autoptr(GPtrArray) names = list_names(module);
  g_autoptr(GHashTable) taken = phrase_table_new();
  g_autoptr(GHashTable) met = phrase_table_new();
  g_autoptr(GHashTable) renaming = phrase_table_new();
  Renamer renamer = {edit, taken, met, renaming, {0}};
  spare_personalities(module, met);
  for (size_t i = 0; i < names->len; i++)
    phrase_set_add(taken, intern(module->arena, atom_spelling(names->pdata[i])));
  for (size_t i = 0; i < names->len; i++) {
    const Phrase *name = names->pdata[i];
    offer(&renamer, name,
          i < module_length(module) ? NAME_FUNCTION
          : *name->text == '%'      ? NAME_TYPE
                                    : NAME_GLOBAL);
  }
  if (g_hash_table_size(renaming) > 0) {
    rename_functions(module, renaming);
    rename_in_module(module, renaming);
  }
}
