#include "ir/edit/attributes.h"

#include "ir/edit/target.h"
#include "ir/model/rename.h"
#include "ir/model/signature.h"
#include "ir/model/syntax.h"
#include "text/patch.h"

#include <string.h>

// What else may follow the parameters. The first three come before the attributes.
#define LEADING_CLAUSES "unnamed_addr local_unnamed_addr addrspace"
#define TRAILING_CLAUSES "section partition comdat align gc prefix prologue personality {"

const Phrase *ir_group_contents(Arena *arena, const Entity *group) {
  const Phrase *text =
      phrase_slice(arena, entity_text(group), phrase_inside(entity_text(group), 3));
  Patch patch = {.phrase = text};
  for (size_t i = 0; i + 2 < text->count; i = ir_skip_attribute(text, i))
    if (word_in(text, i, "align alignstack") && word_is(text, i + 1, "="))
      patch_replace(&patch, (Span){i, i + 3},
                    intern_printf(arena, word_is(text, i, "align") ? "align %s" : "alignstack(%s)",
                                  text->words[i + 2].atom->text));
  return patch_finish(arena, &patch);
}

static const Phrase *add_listed(Arena *arena, const Phrase *found, const Phrase *text,
                                const char *list) {
  for (size_t i = 0; i < text->count; i = ir_skip_attribute(text, i))
    if (word_in(text, i, list))
      found = phrase_join(arena, found,
                          phrase_slice(arena, text, (Span){i, ir_skip_attribute(text, i)}));
  return found;
}

const Phrase *ir_select_attributes(const IrModule *module, const Entity *function,
                                   const char *list) {
  Arena *arena = module->arena;
  const Phrase *text = entity_text(function);
  const Phrase *found = add_listed(arena, intern(arena, ""), text, list);
  size_t group = phrase_find(text, KIND(TOKEN_ATTRIBUTE_GROUP));
  for (size_t i = 0; group < text->count && i < ir_length(module); i++)
    if (ir_entity(module, i)->name == text->words[group].atom)
      found = add_listed(arena, found, ir_group_contents(arena, ir_entity(module, i)), list);
  return found;
}

static bool is_clause(const Phrase *suffix, size_t index) {
  return word_kind(suffix, index) == TOKEN_METADATA_NAME ||
         word_in(suffix, index, LEADING_CLAUSES " " TRAILING_CLAUSES);
}

// With its groups written out. Those that hold only for the original parameters or body are left
// out, since llc would reject them. NULL if the entity is no definition.
static const Phrase *function_attributes(const IrModule *module, GHashTable *positions,
                                         const Entity *entity) {
  Arena *arena = module->arena;
  HeaderParts parts;
  if (!entity || entity->kind != ENTITY_DEFINITION || !ir_header_parts(entity_text(entity), &parts))
    return NULL;
  const Phrase *suffix = phrase_slice(arena, entity_text(entity), parts.suffix);
  Patch patch = {.phrase = suffix};
  for (size_t i = 0; i < suffix->count; i = ir_skip_attribute(suffix, i)) {
    const Entity *group = ir_lookup(module, positions, suffix->words[i].atom);
    if (word_kind(suffix, i) == TOKEN_ATTRIBUTE_GROUP && group)
      patch_replace_word(&patch, i, ir_group_contents(arena, group));
    else if (word_kind(suffix, i) == TOKEN_ATTRIBUTE_GROUP || is_clause(suffix, i))
      ir_drop_attribute(&patch, i);
  }
  return ir_without_attributes(arena, patch_finish(arena, &patch),
                               "allocsize allockind naked align");
}

// NULL unless all definitions have the same.
static const Phrase *common_attributes(const IrModule *module, GHashTable *positions) {
  const Phrase *common = NULL;
  for (size_t i = 0; i < ir_length(module); i++) {
    const Phrase *attributes = function_attributes(module, positions, ir_entity(module, i));
    if (attributes && common && attributes != common)
      return NULL;
    common = attributes ? attributes : common;
  }
  return common;
}

static const Phrase *with_attributes(Arena *arena, const Phrase *header, const Phrase *attributes) {
  g_auto(IrSignature) signature = {0};
  ir_signature_read(arena, header, &signature);
  const Phrase *old = signature.suffix;
  const Phrase *leading = intern(arena, "");
  const Phrase *trailing = leading;
  for (size_t i = 0; i < old->count; i = ir_skip_attribute(old, i)) {
    const Phrase *clause = phrase_slice(arena, old, (Span){i, ir_skip_attribute(old, i)});
    if (word_in(old, i, LEADING_CLAUSES))
      leading = phrase_join(arena, leading, clause);
    else if (is_clause(old, i) || word_is(old, i, "naked"))
      trailing = phrase_join(arena, trailing, clause);
  }
  signature.suffix = phrase_join(arena, phrase_join(arena, leading, attributes), trailing);
  return ir_signature_text(arena, &signature);
}

bool ir_restore_attributes(IrModule *module, const IrModule *input, const char *function) {
  bool changed = ir_adopt_target(module, input);
  g_autoptr(GHashTable) ours = ir_positions(module);
  g_autoptr(GHashTable) theirs = ir_positions(input);
  const Phrase *named = function ? intern_name(input->arena, "@", function) : NULL;
  const Phrase *wanted = function_attributes(input, theirs, ir_lookup(input, theirs, named));
  const Phrase *common = wanted ? wanted : common_attributes(input, theirs);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    const Phrase *present = function_attributes(module, ours, entity);
    const Phrase *attributes = common;
    if (present && !attributes)
      attributes = function_attributes(
          input, theirs, ir_lookup(input, theirs, intern(input->arena, entity->name->text)));
    if (!present || !attributes || strcmp(present->text, attributes->text) == 0)
      continue;
    ir_set_text(module, i,
                with_attributes(module->arena, entity_text(entity),
                                intern(module->arena, attributes->text)));
    changed = true;
  }
  return changed;
}

void ir_remove_empty_groups(IrModule *module) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (entity->kind == ENTITY_ATTRIBUTES && word_is(entity_text(entity), 4, "}")) {
      phrase_table_put(renaming, entity->name, intern(module->arena, ""));
      ir_remove(module, i);
    }
  }
  ir_rename(module, renaming);
}
