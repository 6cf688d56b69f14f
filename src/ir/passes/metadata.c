// Drops the fields and elements of metadata nodes, and merges nodes.
#include "ir/edit/debug_info.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

#include <string.h>

// The fields without which some llc rejects a node, or ignores all debug info.
static const struct {
  const char *nodes;
  const char *fields;
} REQUIRED[] = {
    {"!DICompileUnit", "language sourceLanguageName file"},
    {"!DIFile", "filename directory"},
    {"!DISubprogram", "unit"},
    {"!DILocation !DILocalVariable !DILexicalBlock !DINamespace !DICommonBlock", "scope"},
    {"!DILexicalBlockFile", "scope discriminator"},
    {"!DILabel", "scope name file line"},
    {"!DIDerivedType", "tag baseType extraData"},
    {"!DICompositeType", "tag baseType"},
    {"!DIImportedEntity", "tag scope"},
    {"!DISubroutineType", "types"},
    {"!DISubrange", "count upperBound"},
    {"!DIEnumerator", "name value isUnsigned"},
    {"!DIGlobalVariable", "name type"},
    {"!DIGlobalVariableExpression", "var expr"},
    {"!DITemplateTypeParameter !DITemplateValueParameter", "tag type value"},
    {"!DIModule", "scope name"},
    {"!DIMacro", "type name"},
    {"!DIMacroFile", "file"},
};

// The second makes no sense without the first, and so goes with it.
static const struct {
  const char *field;
  const char *dependents;
} DEPENDENTS[] = {
    {"file", "line column"},
    {"line", "column"},
    {"checksumkind", "checksum"},
    {"atomGroup", "atomRank"},
};

typedef struct {
  IrEdit *edit;
  Arena *arena;
  bool has_debug_info;
  bool has_atoms; // locations that need their subprogram's `keyInstructions`
} Reducer;

static bool is_required(const Reducer *reducer, const Phrase *text, const Phrase *field) {
  if (phrase_is(field, "keyInstructions"))
    return reducer->has_atoms;
  // The IR verifier follows it to the function's own subprogram; that of machine code does not.
  if (phrase_is(field, "inlinedAt"))
    return !reducer->edit->module->links;
  // Without these, a subprogram is a definition.
  if (phrase_in(field, "spFlags isDefinition"))
    return !word_is(text, 2, "distinct");
  for (size_t i = 0; i < G_N_ELEMENTS(REQUIRED); i++)
    if (word_in(text, ir_find_node_bracket(text) - 1, REQUIRED[i].nodes))
      return phrase_in(field, REQUIRED[i].fields);
  return false;
}

static void drop_field(Patch *patch, const GArray *fields, Span field) {
  const Phrase *text = patch->phrase;
  patch_drop(patch, field);
  for (size_t i = 0; i < G_N_ELEMENTS(DEPENDENTS); i++)
    for (size_t j = 0; word_is(text, field.start, DEPENDENTS[i].field) && j < fields->len; j++)
      if (word_in(text, g_array_index(fields, Span, j).start, DEPENDENTS[i].dependents))
        patch_drop(patch, g_array_index(fields, Span, j));
}

static void choose_fields(const Reducer *reducer, const GArray *fields, Patch *patch) {
  const Phrase *text = patch->phrase;
  for (size_t i = 0; i < fields->len; i++) {
    Span field = g_array_index(fields, Span, i);
    const Phrase *value = text->words[field.end - 1].atom;
    if (!word_is(text, field.start + 1, ":") || word_is(text, field.start, "checksum"))
      continue;
    if (!is_required(reducer, text, text->words[field.start].atom)) {
      if (choose(reducer->edit))
        drop_field(patch, fields, field);
    } else if (value->kind == TOKEN_STRING && value->length > 2 && !phrase_is(value, "\"a\"") &&
               choose(reducer->edit)) {
      // A file must have a name, but it need not be the user's.
      const char *neutral = word_is(text, field.start, "directory") ? "\"\"" : "\"a\"";
      patch_replace_word(patch, field.end - 1, intern(reducer->arena, neutral));
    }
  }
}

// A tuple with a string or a number in it is a record of some fixed form, such as a module flag or
// a TBAA node. So is an alias scope, which holds itself and its domain.
static bool is_list(const Phrase *text, const GArray *elements) {
  if (text->kinds & (KIND(TOKEN_STRING) | KIND(TOKEN_INTEGER) | KIND(TOKEN_GLOBAL)))
    return false;
  return elements->len != 2 ||
         text->words[g_array_index(elements, Span, 0).start].atom != text->words[0].atom;
}

static bool element_must_stay(const Reducer *reducer, const Phrase *list, size_t length,
                              const Phrase *element) {
  if (word_is(list, 0, "!llvm.dbg.cu"))
    return length == 1;
  const Entity *node = ir_find(reducer->edit->index, element);
  return element == list->words[0].atom ||
         (reducer->has_debug_info && node && word_is(list, 0, "!llvm.module.flags") &&
          strstr(entity_text(node)->text, "\"Debug Info Version\""));
}

static const Phrase *reduce_node(const Reducer *reducer, const Entity *entity) {
  const Phrase *text = entity_text(entity);
  size_t open = ir_find_node_bracket(text);
  g_autoptr(GArray) parts = phrase_split(text, phrase_inside(text, open));
  Patch patch = {.phrase = text};
  size_t left = parts->len;
  if (word_is(text, open, "("))
    choose_fields(reducer, parts, &patch);
  bool list = word_is(text, open, "{") && is_list(text, parts);
  for (size_t i = 0; list && i < parts->len; i++) {
    Span element = g_array_index(parts, Span, i);
    if (!element_must_stay(reducer, text, parts->len, text->words[element.start].atom) &&
        choose(reducer->edit)) {
      bool last = --left == 0 && entity->kind == ENTITY_NAMED_METADATA;
      patch_drop(&patch, last ? phrase_span(text) : element);
    }
  }
  return patch_finish(reducer->arena, &patch);
}

// The scope round a lexical block, or the call that a location was inlined at; else NULL.
static const Phrase *find_enclosing(const Phrase *text) {
  bool is_block =
      word_in(text, ir_find_node_bracket(text) - 1, "!DILexicalBlock !DILexicalBlockFile");
  const Phrase *outer = ir_node_field(text, is_block ? "scope" : "inlinedAt");
  return outer && outer->kind == TOKEN_METADATA ? outer : NULL;
}

// Replaces each node that is a key of `heirs` by the nearest of its heirs that stays.
static void replace_nodes(IrModule *module, GHashTable *heirs) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *name = ir_entity(module, i)->name;
    const Phrase *heir = phrase_last_heir(heirs, name);
    if (heir != name) {
      phrase_table_put(renaming, name, heir);
      ir_remove(module, i);
    }
  }
  ir_rename(module, renaming);
}

// A node that is not distinct is the same as any other that reads the same. Returns that other.
static const Phrase *find_twin(Arena *arena, const Entity *entity, GHashTable *by_content) {
  const Phrase *text = entity_text(entity);
  if (entity->kind != ENTITY_METADATA || word_is(text, 2, "distinct"))
    return NULL;
  const Phrase *content = phrase_slice(arena, text, (Span){MIN(2, text->count), text->count});
  const Phrase *twin = g_hash_table_lookup(by_content, content);
  phrase_table_put(by_content, content, entity->name);
  return twin;
}

void ir_reduce_metadata(IrEdit *edit) {
  IrModule *module = edit->module;
  Reducer reducer = {edit, module->arena, ir_has_debug_info(module), false};
  for (size_t i = 0; i < ir_length(module); i++)
    reducer.has_atoms |= strstr(entity_text(ir_entity(module, i))->text, "atomGroup:") != NULL;
  g_autoptr(GHashTable) heirs = phrase_table_new();
  g_autoptr(GHashTable) by_content = phrase_table_new();
  // Nodes come after those that lead to them. The search starts from the last item, and should
  // cut whole trees at their roots first.
  for (size_t i = ir_length(module); i-- > 0;) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind != ENTITY_METADATA && entity->kind != ENTITY_NAMED_METADATA)
      continue;
    ir_set_text(module, i, reduce_node(&reducer, entity));
    const Phrase *heir = find_enclosing(entity_text(entity));
    heir = heir ? heir : find_twin(module->arena, entity, by_content);
    if (heir && choose(edit))
      phrase_table_put(heirs, entity->name, heir);
  }
  replace_nodes(module, heirs);
}
