#include "ir/edit/split.h"

#include "base/error.h"
#include "ir/edit/declare.h"
#include "ir/edit/garbage.h"
#include "ir/edit/isolate.h"
#include "ir/model/index.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/rename.h"
#include "ir/model/syntax.h"
#include "text/patch.h"

#include <string.h>
#include <xxhash.h>

// The linkage and the other keywords of a global that is defined here; else an empty span.
static Span find_prefix(const Entity *entity) {
  HeaderParts header;
  GlobalParts global;
  if (entity->kind == ENTITY_DEFINITION && ir_header_parts(entity_text(entity), &header))
    return header.prefix;
  if (entity->kind == ENTITY_GLOBAL && ir_global_parts(entity_text(entity), &global))
    return global.prefix;
  return (Span){0, 0};
}

static bool has_linkage(const Entity *entity, const char *linkages) {
  Span prefix = find_prefix(entity);
  return prefix.start < prefix.end && word_in(entity_text(entity), prefix.start, linkages);
}

static bool is_defined_global(const Entity *entity) {
  GlobalParts parts;
  if (entity->kind == ENTITY_GLOBAL)
    return ir_global_parts(entity_text(entity), &parts) && parts.value.end > parts.value.start;
  return entity->kind == ENTITY_DEFINITION && entity->name;
}

static void collect_assembly(const Phrase *text, const IrInstruction *line, void *data) {
  if (line ? ir_calls_inline_assembly(line) : word_is(text, 0, "module"))
    g_string_append(data, line ? ir_callee(line)->text : text->text);
}

static bool is_symbol_character(char c) {
  return g_ascii_isalnum(c) || c == '_' || c == '.';
}

// A name may follow a target's underscore, or an escape such as "\0A".
static bool assembly_names(const char *assembly, const char *name) {
  for (const char *at = assembly; *name && (at = strstr(at, name)); at++) {
    size_t before = (size_t)(at - assembly);
    bool starts = before == 0 || !g_ascii_isalnum(at[-1]) || (before >= 3 && at[-3] == '\\');
    if (starts && !is_symbol_character(at[strlen(name)]))
      return true;
  }
  return false;
}

static const Phrase *made_hidden(Arena *arena, const Entity *entity) {
  const Phrase *text = entity_text(entity);
  size_t linkage = find_prefix(entity).start;
  Patch patch = {.phrase = text};
  Span keywords = {linkage, linkage + 1 + word_is(text, linkage + 1, "dso_local")};
  patch_replace(&patch, keywords, intern(arena, "hidden"));
  return patch_finish(arena, &patch);
}

// Without its comdat, a symbol that other objects define too must be weak.
static const Phrase *out_of_comdat(Arena *arena, const Entity *entity) {
  const Phrase *text = entity_text(entity);
  size_t linkage = find_prefix(entity).start;
  bool external = !has_linkage(entity, IR_DEFINITION_LINKAGES);
  text = ir_without_attributes(arena, text, "comdat");
  Span written = {linkage, linkage + word_is(text, linkage, "external")};
  return external ? phrase_replace(arena, text, written, "weak ") : text;
}

// The linker keeps or discards a comdat as a whole. So one that is cut in two, or that has a member
// which the other part needs and no other object has, must be dissolved.
static void dissolve_comdats_of(IrModule *module, GHashTable *members) {
  g_autoptr(GHashTable) comdats = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (g_hash_table_contains(members, ir_entity(module, i)->name))
      phrase_set_add(comdats, ir_comdat_of(module->arena, ir_entity(module, i)));
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *comdat = ir_comdat_of(module->arena, ir_entity(module, i));
    if (comdat && g_hash_table_contains(comdats, comdat))
      ir_set_text(module, i, out_of_comdat(module->arena, ir_entity(module, i)));
  }
}

static void collect_names(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line, void *data) {
  for (size_t i = 0; i < text->count; i++)
    if (*text->words[i].atom->text == '@')
      g_ptr_array_add(data, (void *)text->words[i].atom);
}

static bool is_variable(const Entity *entity) {
  GlobalParts parts;
  return entity && entity->kind == ENTITY_GLOBAL && is_defined_global(entity) &&
         ir_global_parts(entity_text(entity), &parts) && !parts.is_alias;
}

// Adds to `chosen`, a set of definitions, the variables that they name, and those that these name.
// Gives the set of the symbols that the other side of that cut does not name.
static GHashTable *choose_data(const IrModule *module, GHashTable *chosen) {
  g_autoptr(GHashTable) positions = ir_positions(module);
  g_autoptr(GPtrArray) named = g_ptr_array_new();
  // An unnamed symbol cannot be spared, since its number changes with the cut.
  GHashTable *spared = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (g_hash_table_contains(chosen, entity->name))
      entity_visit(entity, collect_names, named);
    if (is_defined_global(entity) && !ir_is_numbered(entity->name))
      phrase_set_add(spared, entity->name);
  }
  for (size_t i = 0; i < named->len; i++) {
    const Entity *entity = ir_lookup(module, positions, named->pdata[i]);
    if (is_variable(entity) && phrase_set_add(chosen, entity->name))
      entity_visit(entity, collect_names, named);
  }
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    bool side = g_hash_table_contains(chosen, entity->name);
    g_ptr_array_set_size(named, 0);
    if (is_defined_global(entity))
      entity_visit(entity, collect_names, named);
    for (size_t j = 0; j < named->len; j++)
      if (side != g_hash_table_contains(chosen, named->pdata[j]))
        g_hash_table_remove(spared, named->pdata[j]);
  }
  return spared;
}

// Makes each local or unnamed global a hidden one that can be linked to, but for the set `spared`.
// Unless assembly names the global, `suffix` is added to its name. The set `chosen` follows that
// renaming.
static void export_locals(IrModule *module, const char *suffix, GHashTable *spared,
                          GHashTable *chosen) {
  Arena *arena = module->arena;
  g_autoptr(GString) assembly = g_string_new(NULL);
  g_autoptr(GHashTable) locals = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind == ENTITY_DEFINITION || entity->kind == ENTITY_OTHER)
      entity_visit(entity, collect_assembly, assembly);
    if (is_defined_global(entity) && !ir_is_reserved(entity->name) &&
        !g_hash_table_contains(spared, entity->name) &&
        (has_linkage(entity, "private internal") || ir_is_numbered(entity->name)))
      phrase_set_add(locals, entity->name);
  }
  dissolve_comdats_of(module, locals);
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (!g_hash_table_contains(locals, entity->name))
      continue;
    g_autofree char *old = atom_name(entity->name);
    g_autofree char *name = g_strconcat(old, suffix, NULL);
    if (ir_is_numbered(entity->name) || !assembly_names(assembly->str, old)) {
      phrase_table_put(renaming, entity->name, intern_name(arena, "@", name));
      if (g_hash_table_remove(chosen, entity->name))
        phrase_set_add(chosen, intern_name(arena, "@", name));
    }
    if (has_linkage(entity, "private internal"))
      ir_set_text(module, i, made_hidden(arena, entity));
  }
  ir_rename(module, renaming);
  ir_renumber_unnamed_globals(module);
}

static size_t count_holders(const IrIndex *index, const Phrase *function) {
  const GArray *holders = g_hash_table_lookup(index->addressed_by, function);
  return holders ? holders->len : 0;
}

static const Entity *holder_at(const IrIndex *index, const Phrase *function, size_t position) {
  const GArray *holders = g_hash_table_lookup(index->addressed_by, function);
  return ir_entity(index->module, g_array_index(holders, size_t, position));
}

// A block address can be written only in the module that has the function's body.
static void add_address_tables(const IrIndex *index, GHashTable *moved) {
  for (size_t i = 0; i < ir_length(index->module); i++) {
    const Phrase *function = ir_entity(index->module, i)->name;
    for (size_t j = 0; j < count_holders(index, function); j++)
      if (g_hash_table_contains(moved, function) &&
          holder_at(index, function, j)->kind == ENTITY_GLOBAL)
        phrase_set_add(moved, holder_at(index, function, j)->name);
  }
}

static bool check_addresses(const char *name, const IrIndex *index, GHashTable *moved,
                            GError **error) {
  for (size_t i = 0; i < ir_length(index->module); i++) {
    const Phrase *function = ir_entity(index->module, i)->name;
    for (size_t j = 0; j < count_holders(index, function); j++) {
      const Entity *holder = holder_at(index, function, j);
      if (is_defined_global(holder) &&
          g_hash_table_contains(moved, function) != g_hash_table_contains(moved, holder->name))
        return fail(error, ERROR_INPUT,
                    "%s: error: %s takes the address of a block of %s, so they cannot be parted",
                    name, holder->name->text, function->text);
    }
  }
  return true;
}

// A linker may hide or discard a linkonce symbol that its own object does not use.
static void make_linkonce_weak(IrModule *module) {
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    size_t linkage = find_prefix(entity).start;
    if (has_linkage(entity, "linkonce linkonce_odr"))
      ir_set_text(module, i,
                  phrase_replace(module->arena, entity_text(entity), (Span){linkage, linkage + 1},
                                 has_linkage(entity, "linkonce") ? "weak" : "weak_odr"));
  }
}

static GBytes *print_part(const IrModule *whole, GHashTable *moved, bool is_chosen) {
  g_autoptr(IrModule) part = ir_module_clone(whole);
  g_autoptr(GHashTable) own = phrase_table_new();
  g_autoptr(GHashTable) others = phrase_table_new();
  for (size_t i = 0; i < ir_length(part); i++) {
    const Entity *entity = ir_entity(part, i);
    if (is_chosen && entity->kind == ENTITY_OTHER)
      ir_remove(part, i);
    else if (is_defined_global(entity))
      phrase_set_add(g_hash_table_contains(moved, entity->name) == is_chosen ? own : others,
                     entity->name);
  }
  ir_declare(part, others);
  ir_collect(part, own);
  return ir_print(part);
}

bool ir_split(const char *name, GBytes *text, const char *const *functions, SplitKind kind,
              GBytes **chosen, GBytes **rest, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  g_autoptr(GHashTable) moved = module ? ir_find_definitions(name, module, functions, error) : NULL;
  if (!moved)
    return false;
  // The hash keeps the symbols apart from those of other modules.
  g_autofree char *suffix =
      g_strdup_printf(".part.%016" G_GINT64_MODIFIER "x",
                      (guint64)XXH3_64bits(g_bytes_get_data(text, NULL), g_bytes_get_size(text)));
  g_autoptr(GHashTable) spared =
      kind == SPLIT_WITH_DATA ? choose_data(module, moved) : phrase_table_new();
  export_locals(module, suffix, spared, moved);
  g_autoptr(IrIndex) index = ir_index_new(module);
  add_address_tables(index, moved);
  if (!check_addresses(name, index, moved, error))
    return false;
  ir_add_aliases(module, moved);
  ir_remove_directives(module);
  dissolve_comdats_of(module, moved);
  make_linkonce_weak(module);
  *chosen = print_part(module, moved, true);
  *rest = print_part(module, moved, false);
  return true;
}
