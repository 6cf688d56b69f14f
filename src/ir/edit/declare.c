#include "ir/edit/declare.h"

#include "ir/model/signature.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "text/patch.h"

#define DEFINITION_PREFIXES IR_DEFINITION_LINKAGES " external dllexport"

// What only a definition can have after its parameters or its initializer.
static void drop_definition_suffixes(Patch *patch, Span suffix) {
  const Phrase *text = patch->phrase;
  for (size_t i = suffix.start; i < suffix.end; i = ir_skip_attribute(text, i))
    if (word_kind(text, i) == TOKEN_METADATA_NAME ||
        word_in(text, i, "comdat personality prefix prologue {"))
      ir_drop_attribute(patch, i);
}

static const Phrase *declare_function(Arena *arena, const Phrase *text) {
  g_auto(IrSignature) signature = {0};
  if (!ir_signature_read(arena, text, &signature))
    return text;
  signature.keyword = intern(arena, "declare");
  signature.prefix = ir_without_attributes(arena, signature.prefix, DEFINITION_PREFIXES);
  Patch suffix = {.phrase = signature.suffix};
  drop_definition_suffixes(&suffix, phrase_span(signature.suffix));
  signature.suffix = patch_finish(arena, &suffix);
  for (size_t i = 0; i < signature.parameters->len; i++)
    ir_parameter(&signature, i)->name = NULL;
  return ir_signature_text(arena, &signature);
}

// An alias does not state its address space, but has that of its value.
static const Phrase *alias_space(Arena *arena, const Phrase *text, Span value) {
  Span type = {value.start, ir_skip_type(text, value.start)};
  const Phrase *pointer = phrase_slice(arena, text, type);
  return ir_is_pointer(pointer) ? ir_address_space(arena, pointer) : intern(arena, "");
}

static const Phrase *declare_alias(Arena *arena, const Phrase *text, const GlobalParts *parts,
                                   const Phrase *prefix) {
  const char *name = text->words[0].atom->text;
  const Phrase *space = alias_space(arena, text, parts->value);
  size_t open = ir_find_parameter_types(text, parts->type);
  const Phrase *type = phrase_slice(arena, text, (Span){parts->type.start, open});
  if (open == parts->type.end)
    return intern_printf(
        arena, "%s = %s global %s", name,
        phrase_join(arena, phrase_join(arena, intern(arena, "external"), prefix), space)->text,
        type->text);
  prefix = ir_without_attributes(arena, prefix, "unnamed_addr local_unnamed_addr");
  const Phrase *parameters = phrase_slice(arena, text, (Span){open, parts->type.end});
  return intern_printf(arena, "declare %s %s%s", phrase_join(arena, prefix, type)->text, name,
                       phrase_join(arena, parameters, space)->text);
}

static const Phrase *declare_global(Arena *arena, const Phrase *text) {
  GlobalParts parts;
  if (!ir_global_parts(text, &parts) || parts.value.start == parts.value.end)
    return text;
  const Phrase *prefix = phrase_slice(arena, text, parts.prefix);
  prefix = ir_without_attributes(arena, prefix, DEFINITION_PREFIXES);
  if (parts.is_alias)
    return declare_alias(arena, text, &parts, prefix);
  Patch patch = {.phrase = text};
  patch_replace(&patch, (Span){1, parts.prefix.end},
                phrase_join(arena, intern(arena, "= external"), prefix));
  patch_drop(&patch, parts.value);
  drop_definition_suffixes(&patch, parts.suffix);
  return patch_finish(arena, &patch);
}

const Phrase *ir_declaration_of(Arena *arena, const Entity *entity) {
  if (entity->kind == ENTITY_DEFINITION)
    return declare_function(arena, entity_text(entity));
  return declare_global(arena, entity_text(entity));
}

static const Phrase *direct_aliasee(const Entity *entity) {
  GlobalParts parts;
  if (entity->kind != ENTITY_GLOBAL || !ir_global_parts(entity_text(entity), &parts))
    return NULL;
  for (size_t i = parts.value.start; parts.is_alias && i < parts.value.end; i++)
    if (word_kind(entity_text(entity), i) == TOKEN_GLOBAL)
      return entity_text(entity)->words[i].atom;
  return NULL;
}

// Maps the name of each global to an array of the names of the aliases that lead straight to it.
static GHashTable *index_aliases(const IrModule *module) {
  GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *aliasee = direct_aliasee(ir_entity(module, i));
    if (aliasee && !g_hash_table_contains(index, aliasee))
      phrase_table_put(index, aliasee, g_ptr_array_new());
    if (aliasee)
      g_ptr_array_add(g_hash_table_lookup(index, aliasee), (void *)ir_entity(module, i)->name);
  }
  return index;
}

void ir_add_aliases(const IrModule *module, GHashTable *names) {
  g_autoptr(GHashTable) index = index_aliases(module);
  g_autoptr(GList) pending = g_hash_table_get_keys(names);
  while (pending) {
    const GPtrArray *aliases = g_hash_table_lookup(index, pending->data);
    pending = g_list_delete_link(pending, pending);
    for (size_t i = 0; aliases && i < aliases->len; i++)
      if (phrase_set_add(names, aliases->pdata[i]))
        pending = g_list_prepend(pending, aliases->pdata[i]);
  }
}

typedef struct {
  Arena *arena;
  GHashTable *declared;
} Addresses;

static const Phrase *forget_addresses(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                      void *data) {
  const Addresses *addresses = data;
  Patch patch = {.phrase = text};
  for (size_t i = 0; (text->kinds & KIND(TOKEN_GLOBAL)) && i < text->count; i++) {
    BlockAddress address = block_address_at(text, i);
    if (address.function && g_hash_table_contains(addresses->declared, address.function))
      patch_replace(&patch, (Span){i, address.label + 2}, intern(addresses->arena, "null"));
  }
  return patch_finish(addresses->arena, &patch);
}

void ir_declare(IrModule *module, GHashTable *names) {
  ir_add_aliases(module, names);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (g_hash_table_contains(names, entity->name))
      ir_set_text(module, i, ir_declaration_of(module->arena, entity));
    if (entity->kind == ENTITY_GLOBAL || entity->kind == ENTITY_DEFINITION)
      ir_rewrite(module, i, forget_addresses, &(Addresses){module->arena, names});
  }
}

void ir_remove_directives(IrModule *module) {
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_OTHER &&
        word_in(entity_text(ir_entity(module, i)), 0, "uselistorder uselistorder_bb ^"))
      ir_remove(module, i);
}
