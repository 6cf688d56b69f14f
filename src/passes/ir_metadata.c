#include "edit/numbering.h"
#include "passes/passes.h"

// The fields without which llc rejects a node, or ignores all debug info.
static const struct {
  const char *nodes;
  const char *fields;
} REQUIRED[] = {
    {"!DICompileUnit", "language file"},
    {"!DIFile", "filename directory"},
    {"!DISubprogram", "unit"},
    {"!DILocation !DILocalVariable !DILexicalBlock !DINamespace", "scope"},
    {"!DILexicalBlockFile", "scope discriminator"},
    {"!DILabel", "scope name file line"},
    {"!DIDerivedType", "tag baseType"},
    {"!DICompositeType !DIImportedEntity", "tag"},
    {"!DISubroutineType", "types"},
    {"!DIEnumerator", "name value"},
    {"!DIGlobalVariableExpression", "var expr"},
};

static bool is_required(const Phrase *node, const Phrase *field) {
  for (size_t i = 0; i < G_N_ELEMENTS(REQUIRED); i++)
    if (phrase_in(node, REQUIRED[i].nodes))
      return phrase_in(field, REQUIRED[i].fields);
  return false;
}

// The index of the bracket that opens the node's fields or elements.
static size_t find_bracket(const Phrase *text) {
  size_t index = 2;
  while (index < text->count && !word_is(text, index, "(") && !word_is(text, index, "{"))
    index++;
  return index;
}

static const Phrase *reduce_node(Edit *edit, const Phrase *text) {
  Arena *arena = edit->module->arena;
  size_t open = find_bracket(text);
  // A module flag is a number, a name and a value, and goes as a whole from the list of flags.
  if (open >= text->count || word_is(text, open + 1, "i32"))
    return text;
  const Phrase *node = text->words[open - 1].atom;
  g_autoptr(GArray) parts = phrase_split(text, phrase_inside(text, open));
  g_autofree bool *dropped = g_new0(bool, text->count);
  const Phrase *reduced = text;
  for (size_t i = 0; i < parts->len; i++) {
    Span part = g_array_index(parts, Span, i);
    const Phrase *value = text->words[part.end - 1].atom;
    if (!is_required(node, text->words[part.start].atom)) {
      if (choose(edit))
        span_mark(part, dropped);
    } else if (value->kind == TOKEN_STRING && value->length > 3 && choose(edit)) {
      // A file must have a name, but it need not be the user's.
      const char *neutral = word_is(text, part.start, "directory") ? "\"\"" : "\"a\"";
      reduced = phrase_replace(arena, reduced, (Span){part.end - 1, part.end}, neutral);
    }
  }
  return phrase_without(arena, reduced, dropped);
}

// The scope round a lexical block; NULL for any other node.
static const Phrase *enclosing_scope(const Phrase *text) {
  size_t open = find_bracket(text);
  if (open >= text->count ||
      !phrase_in(text->words[open - 1].atom, "!DILexicalBlock !DILexicalBlockFile"))
    return NULL;
  for (size_t i = open; i + 2 < text->count; i++)
    if (word_is(text, i, "scope") && text->words[i + 2].atom->kind == TOKEN_METADATA)
      return text->words[i + 2].atom;
  return NULL;
}

// Makes what was in a chosen lexical block belong to the nearest scope round it that stays.
static void dissolve_scopes(Module *module, GHashTable *parents) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Phrase *name = module_entity(module, i)->name;
    const Phrase *scope = name;
    for (size_t left = g_hash_table_size(parents); left && g_hash_table_contains(parents, scope);
         left--)
      scope = g_hash_table_lookup(parents, scope);
    if (scope != name) {
      phrase_table_put(renaming, name, scope);
      module_set_entity(module, i, NULL);
    }
  }
  rename_in_module(module, renaming);
}

void reduce_ir_metadata(Edit *edit) {
  Module *module = edit->module;
  g_autoptr(GHashTable) parents = phrase_table_new();
  // Nodes come after those that lead to them. The search starts from the last target, and should
  // cut whole trees at their roots first.
  for (size_t i = module_entity_count(module); i-- > 0;) {
    const Entity *entity = module_entity(module, i);
    if (entity->kind != ENTITY_METADATA && entity->kind != ENTITY_NAMED_METADATA)
      continue;
    const Phrase *text = reduce_node(edit, entity->text);
    module_set_entity(module, i, entity_with_text(module->arena, entity, text));
    if (enclosing_scope(entity->text) && choose(edit))
      phrase_table_put(parents, entity->name, enclosing_scope(entity->text));
  }
  if (g_hash_table_size(parents) > 0)
    dissolve_scopes(module, parents);
}
