// Passes on global variables and aliases.
#include "ir/edit/declare.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

// The type of an external variable says nothing of how much of it may be read.
static void choose_byte_type(IrEdit *edit, size_t position, const GlobalParts *parts) {
  IrModule *module = edit->module;
  const Phrase *text = entity_text(ir_entity(module, position));
  if (!module->typed_pointers && ir_is_aggregate(phrase_slice(module->arena, text, parts->type)) &&
      choose(edit))
    ir_set_text(module, position, phrase_replace(module->arena, text, parts->type, "i8"));
}

void ir_reduce_globals(IrEdit *edit) {
  g_autoptr(GHashTable) declared = phrase_table_new();
  for (size_t i = 0; i < ir_length(edit->module); i++) {
    const Entity *entity = ir_entity(edit->module, i);
    GlobalParts parts;
    if (!ir_global_parts(entity_text(entity), &parts) || ir_is_reserved(entity->name))
      continue;
    if (parts.value.start == parts.value.end)
      choose_byte_type(edit, i, &parts);
    else if (choose(edit))
      phrase_set_add(declared, entity->name);
  }
  if (edit->choice->changed)
    ir_declare(edit->module, declared);
}

// A large constant, such as an embedded file, slows every run for as long as it stays.
void ir_reduce_large_constants(IrEdit *edit) {
  enum { LARGE_BYTES = 16 << 10 };
  g_autoptr(GHashTable) declared = phrase_table_new();
  for (size_t i = 0; i < ir_length(edit->module); i++) {
    const Entity *entity = ir_entity(edit->module, i);
    if (entity->kind == ENTITY_GLOBAL && !ir_is_reserved(entity->name) &&
        entity_text(entity)->length > LARGE_BYTES && choose(edit))
      phrase_set_add(declared, entity->name);
  }
  if (edit->choice->changed)
    ir_declare(edit->module, declared);
}

// An array that cannot become zero, such as the labels of a computed goto, may still get shorter.
static void choose_elements(IrEdit *edit, const GlobalParts *parts, Patch *patch) {
  const Phrase *text = patch->phrase;
  g_autoptr(GArray) elements = phrase_split(text, phrase_inside(text, parts->value.start));
  unsigned kept = elements->len;
  for (size_t i = 0; elements->len > 1 && i < elements->len; i++)
    if (choose(edit)) {
      patch_drop(patch, g_array_index(elements, Span, i));
      kept--;
    }
  if (kept < elements->len)
    patch_replace_word(patch, parts->type.start + 1,
                       intern_printf(edit->module->arena, "%u", kept));
}

static const Phrase *reduce_initializer(const Phrase *text, const IrInstruction *line, void *data) {
  IrEdit *edit = data;
  Arena *arena = edit->module->arena;
  GlobalParts parts;
  if (line || !ir_global_parts(text, &parts) || parts.is_alias)
    return text;
  const Phrase *name = text->words[0].atom;
  Patch patch = {.phrase = text};
  if (word_is(text, parts.type.start, "[") && word_is(text, parts.value.start, "[") &&
      (ir_is_reserved(name) || ir_type_is_free(edit->index, name)))
    choose_elements(edit, &parts, &patch);
  const Phrase *shorter = patch_finish(arena, &patch);
  const Phrase *filler = ir_filler(edit->module, phrase_slice(arena, text, parts.type));
  bool all = !ir_is_reserved(name) &&
             filler->length < phrase_slice(arena, text, parts.value)->length && choose(edit);
  return all ? phrase_replace(arena, text, parts.value, filler->text) : shorter;
}

void ir_reduce_initializers(IrEdit *edit) {
  ir_edit_texts(edit, reduce_initializer);
}
