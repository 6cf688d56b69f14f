#include "edit/ir_garbage.h"

typedef struct {
  const Module *module;
  GHashTable *unvisited; // name -> 1 + index
  GArray *pending;
  bool *garbage;
} Marker;

static void mark(Marker *marker, size_t index) {
  if (marker->garbage[index])
    g_array_append_val(marker->pending, index);
  marker->garbage[index] = false;
}

static void mark_name(Marker *marker, const Phrase *name) {
  size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(marker->unvisited, name));
  if (found)
    mark(marker, found - 1);
}

static void mark_words(Marker *marker, const Entity *entity, const Phrase *text) {
  for (size_t i = 0; i < text->count; i++) {
    mark_name(marker, text->words[i].atom);
    // A bare "comdat" means the one named like the global.
    if (entity->name && word_is(text, i, "comdat") && !word_is(text, i + 1, "("))
      mark_name(marker, intern_printf(marker->module->arena, "$%s", atom_spelling(entity->name)));
  }
}

static void mark_function(Marker *marker, const Function *function) {
  g_autoptr(GHashTable) atoms = phrase_table_new();
  function_collect_body(function, atoms);
  function_collect_fields(function, atoms);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, atoms);
  for (void *atom = NULL; g_hash_table_iter_next(&iterator, &atom, NULL);)
    mark_name(marker, atom);
  mark_name(marker, function_global(function));
  const Node *called = node_get(function->fields, "calledGlobals");
  for (size_t i = 0; i < node_count(called); i++)
    if (node_value(called->children[i], "callee"))
      mark_name(marker,
                intern_name(function->arena, "@", node_value(called->children[i], "callee")->text));
}

static bool *find_garbage(const Module *module, const bool *spared) {
  size_t count = module_entity_count(module);
  g_autoptr(GHashTable) names = phrase_table_new();
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(size_t));
  Marker marker = {module, names, pending, g_new(bool, count + 1)};
  for (size_t i = 0; i < count; i++) {
    const Entity *entity = module_entity(module, i);
    marker.garbage[i] = true;
    if (entity && (!entity->name || entity->kind == ENTITY_NAMED_METADATA || (spared && spared[i])))
      mark(&marker, i);
    else if (entity)
      phrase_table_put(names, entity->name, GSIZE_TO_POINTER(i + 1));
  }
  for (size_t i = 0; count > 0 && i < module_length(module); i++)
    mark_function(&marker, module_at(module, i));
  for (size_t next = 0; next < pending->len; next++) {
    const Entity *entity = module_entity(module, g_array_index(pending, size_t, next));
    mark_words(&marker, entity, entity->text);
    for (size_t i = 0; i < entity->line_count; i++)
      mark_words(&marker, entity, entity->lines[i]);
  }
  return marker.garbage;
}

bool *find_ir_garbage(const Module *module) {
  return find_garbage(module, NULL);
}

void collect_ir_garbage(Module *module, const bool *spared) {
  if (!module->ir)
    return;
  g_autofree bool *garbage = find_garbage(module, spared);
  size_t kept = 0;
  for (size_t i = 0; i < module_entity_count(module); i++)
    if (!garbage[i])
      module_set_entity(module, kept++, module_entity(module, i));
  g_ptr_array_set_size(module->ir, (int)kept);
}
