// Drops the fields and elements of metadata nodes, and merges nodes.
#include "ir/rename.h"
#include "ir/syntax.h"
#include "passes/ir/passes.h"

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

static const Phrase *reduce_node(IrEdit *edit, const Phrase *text) {
  Arena *arena = edit->module->arena;
  size_t open = ir_find_node_bracket(text);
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
    // A checksum and its kind make sense only together.
    if (word_is(text, part.start, "checksum") && i > 0) {
      if (dropped[g_array_index(parts, Span, i - 1).start])
        span_mark(part, dropped);
    } else if (!is_required(node, text->words[part.start].atom)) {
      if (ir_choose(edit))
        span_mark(part, dropped);
    } else if (value->kind == TOKEN_STRING && value->length > 2 && !phrase_is(value, "\"a\"") &&
               ir_choose(edit)) {
      // A file must have a name, but it need not be the user's.
      const char *neutral = word_is(text, part.start, "directory") ? "\"\"" : "\"a\"";
      reduced = phrase_replace(arena, reduced, (Span){part.end - 1, part.end}, neutral);
    }
  }
  return phrase_without(arena, reduced, dropped);
}

// The scope round a lexical block; NULL for any other node.
static const Phrase *enclosing_scope(const Phrase *text) {
  size_t open = ir_find_node_bracket(text);
  if (open >= text->count ||
      !phrase_in(text->words[open - 1].atom, "!DILexicalBlock !DILexicalBlockFile"))
    return NULL;
  for (size_t i = open; i + 2 < text->count; i++)
    if (word_is(text, i, "scope") && text->words[i + 2].atom->kind == TOKEN_METADATA)
      return text->words[i + 2].atom;
  return NULL;
}

// Replaces each node that is a key of `heirs` by the nearest of its heirs that stays.
static void replace_nodes(IrModule *module, GHashTable *heirs) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *name = ir_entity(module, i)->name;
    const Phrase *heir = name;
    for (size_t left = g_hash_table_size(heirs); left && g_hash_table_contains(heirs, heir); left--)
      heir = g_hash_table_lookup(heirs, heir);
    if (heir != name) {
      phrase_table_put(renaming, name, heir);
      ir_remove(module, i);
    }
  }
  ir_rename(module, renaming);
}

// A node that is not distinct is the same as any other that reads the same. Returns that other.
static const Phrase *find_twin(Arena *arena, const Entity *entity, GHashTable *by_content) {
  if (entity->kind != ENTITY_METADATA || word_is(entity_text(entity), 2, "distinct"))
    return NULL;
  Span content = {MIN(2, entity_text(entity)->count), entity_text(entity)->count};
  const Phrase *text = phrase_slice(arena, entity_text(entity), content);
  const Phrase *twin = g_hash_table_lookup(by_content, text);
  phrase_table_put(by_content, text, entity->name);
  return twin;
}

void ir_reduce_metadata(IrEdit *edit) {
  IrModule *module = edit->module;
  g_autoptr(GHashTable) heirs = phrase_table_new();
  g_autoptr(GHashTable) by_content = phrase_table_new();
  // Nodes come after those that lead to them. The search starts from the last item, and should
  // cut whole trees at their roots first.
  for (size_t i = ir_length(module); i-- > 0;) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind != ENTITY_METADATA && entity->kind != ENTITY_NAMED_METADATA)
      continue;
    const Phrase *text = reduce_node(edit, entity_text(entity));
    ir_set_text(module, i, text);
    const Phrase *heir = enclosing_scope(entity_text(entity));
    heir = heir ? heir : find_twin(module->arena, entity, by_content);
    if (heir && ir_choose(edit))
      phrase_table_put(heirs, entity->name, heir);
  }
  if (g_hash_table_size(heirs) > 0)
    replace_nodes(module, heirs);
}
