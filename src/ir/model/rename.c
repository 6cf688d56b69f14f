#include "ir/model/rename.h"

#include "ir/model/syntax.h"
#include "text/patch.h"

bool ir_word_is_value(const Phrase *text, const IrInstruction *line, size_t index) {
  if (index >= 4 && block_address_at(text, index - 4).function)
    return true;
  if (line) {
    const IrOperand *operand = ir_operand_at(line, index);
    return operand && ir_is_local(operand->value);
  }
  bool ends_parameter = word_in(text, index + 1, ", )") && !word_in(text, index - 1, "( , { to");
  return ends_parameter && word_in(text, 0, "define declare");
}

typedef struct {
  Arena *arena;
  GHashTable *renaming;
} Renamer;

static const Phrase *rename_words(const Phrase *text, const IrInstruction *line, void *data) {
  const Renamer *renamer = data;
  Patch patch = {.phrase = text};
  for (size_t i = 0; i < text->count; i++) {
    const Phrase *atom = text->words[i].atom;
    const Phrase *name =
        atom->kind >= TOKEN_BLOCK ? g_hash_table_lookup(renamer->renaming, atom) : NULL;
    if (name && !(ir_is_local(atom) && ir_word_is_value(text, line, i)))
      patch_replace_word(&patch, i, name);
  }
  return patch_finish(renamer->arena, &patch);
}

void ir_rename(IrModule *module, GHashTable *renaming) {
  if (g_hash_table_size(renaming) == 0)
    return;
  for (size_t i = 0; i < ir_length(module); i++)
    ir_rewrite(module, i, rename_words, &(Renamer){module->arena, renaming});
  if (module->links)
    module->links->rename_entities(module->links->data, renaming);
}

void ir_plan_rename(Arena *arena, GHashTable *renaming, const Phrase *old, const char *name) {
  phrase_table_put(renaming, old, intern_name(arena, (char[]){*old->text, '\0'}, name));
  if (old->kind == TOKEN_GLOBAL)
    phrase_table_put(renaming, intern_printf(arena, "$%s", old->text + 1),
                     intern_name(arena, "$", name));
}

static void renumber(IrModule *module, TokenKinds kinds) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  g_autoptr(GHashTable) seen = phrase_table_new();
  unsigned counts[sizeof kinds * CHAR_BIT] = {0};
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *old = ir_entity(module, i)->name;
    if (!old || !(KIND(old->kind) & kinds) || !ir_is_numbered(old) || !phrase_set_add(seen, old))
      continue;
    const Phrase *name = intern_printf(module->arena, "%c%u", *old->text, counts[old->kind]++);
    if (name != old)
      phrase_table_put(renaming, old, name);
  }
  ir_rename(module, renaming);
}

void ir_renumber_metadata_and_groups(IrModule *module) {
  renumber(module, KIND(TOKEN_METADATA) | KIND(TOKEN_ATTRIBUTE_GROUP));
}

void ir_renumber_unnamed_globals(IrModule *module) {
  renumber(module, KIND(TOKEN_GLOBAL));
}

const Phrase *ir_comdat_of(Arena *arena, const Entity *entity) {
  if (!entity->name || (entity->kind != ENTITY_GLOBAL && entity->kind != ENTITY_DEFINITION))
    return NULL;
  const Phrase *text = entity_text(entity);
  Span found = ir_find_attribute(text, phrase_span(text), "comdat");
  if (found.end - found.start > 2)
    return text->words[found.start + 2].atom;
  // A bare "comdat" means the one named like the global.
  return found.start < found.end ? intern_printf(arena, "$%s", entity->name->text + 1) : NULL;
}
