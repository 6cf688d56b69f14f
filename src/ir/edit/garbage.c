#include "ir/edit/garbage.h"

#include "ir/model/rename.h"
#include "ir/model/syntax.h"

typedef struct {
  GHashTable *positions;
  GArray *pending; // of size_t
  bool *live;
} Marker;

static void mark(Marker *marker, size_t index) {
  if (!marker->live[index])
    g_array_append_val(marker->pending, index);
  marker->live[index] = true;
}

static void mark_name(Marker *marker, const Phrase *name) {
  size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(marker->positions, name));
  if (found)
    mark(marker, found - 1);
}

static void mark_words(const Phrase *text, const IrInstruction *line, void *data) {
  for (size_t i = 0; i < text->count; i++) {
    const Phrase *atom = text->words[i].atom;
    if (atom->kind >= TOKEN_BLOCK && !(ir_is_local(atom) && ir_word_is_value(text, line, i)))
      mark_name(data, atom);
  }
}

// `only` is the one function that counts, or NULL.
static bool is_root(const IrModule *module, const Entity *entity, const Phrase *only) {
  if (entity->kind == ENTITY_DEFINITION && !module->links)
    return !only || entity->name == only;
  return entity->kind != ENTITY_REMOVED && (!entity->name || entity->kind == ENTITY_NAMED_METADATA);
}

// By entity; the caller frees the array.
static bool *find_live(const IrModule *module, GHashTable *spared, const Phrase *only) {
  g_autoptr(GHashTable) positions = ir_positions(module);
  g_autoptr(GHashTable) linked = phrase_table_new();
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(size_t));
  Marker marker = {positions, pending, g_new0(bool, ir_length(module) + 1)};
  if (module->links)
    module->links->collect_entities(module->links->data, linked);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    // An attribute group may be written in several parts, of which a name leads only to the last.
    bool repeated = entity->name && ir_lookup(module, positions, entity->name) != entity;
    if (is_root(module, entity, only) || repeated ||
        (entity->name && (g_hash_table_contains(linked, entity->name) ||
                          (spared && g_hash_table_contains(spared, entity->name)))))
      mark(&marker, i);
  }
  for (size_t next = 0; next < pending->len; next++) {
    const Entity *entity = ir_entity(module, g_array_index(pending, size_t, next));
    entity_visit(entity, mark_words, &marker);
    mark_name(&marker, ir_comdat_of(module->arena, entity));
  }
  return marker.live;
}

GHashTable *ir_find_garbage(const IrModule *module) {
  g_autofree bool *live = find_live(module, NULL, NULL);
  GHashTable *garbage = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (!live[i] && ir_entity(module, i)->name)
      phrase_set_add(garbage, ir_entity(module, i)->name);
  return garbage;
}

static void collect(IrModule *module, GHashTable *spared, const Phrase *only) {
  g_autofree bool *live = find_live(module, spared, only);
  unsigned kept = 0;
  bool unnamed_went = false;
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (live[i])
      module->entities->pdata[kept++] = (void *)entity;
    else
      unnamed_went |= !entity->name || (*entity->name->text == '@' && ir_is_numbered(entity->name));
  }
  g_ptr_array_set_size(module->entities, (int)kept);
  if (unnamed_went)
    ir_renumber_unnamed_globals(module);
}

void ir_collect(IrModule *module, GHashTable *spared) {
  collect(module, spared, NULL);
}

void ir_collect_from(IrModule *module, const Phrase *function) {
  collect(module, NULL, function);
}
