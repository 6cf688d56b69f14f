// Passes on the one line that declares an IR function or variable.
#include "edit/ir_body.h"
#include "mir/ir_syntax.h"
#include "passes/mir/passes.h"

static void set_text(Module *module, size_t index, const Phrase *text) {
  module_set_entity(module, index,
                    entity_with_text(module->arena, module_entity(module, index), text));
}

// An intrinsic's name fixes its type and attributes.
static bool is_intrinsic(const Entity *entity) {
  return entity->name && g_str_has_prefix(entity->name->text, "@llvm.");
}

static const Phrase *barest_form(Arena *arena, const Entity *entity) {
  FunctionHeader header;
  if (entity->kind == ENTITY_GLOBAL)
    return intern_printf(arena, "%s = external global i8", entity->name->text);
  if (!entity_header(entity, &header) || entity->line_count > 1)
    return entity->text;
  if (entity->kind == ENTITY_DECLARATION)
    return intern_printf(arena, "declare void %s()", entity->name->text);
  const Phrase *suffix = phrase_slice(arena, entity->text, header.suffix);
  return intern_printf(arena, "define void %s()%s%s", entity->name->text, suffix->count ? " " : "",
                       suffix->text);
}

void reduce_ir_signatures(Edit *edit) {
  Module *module = edit->module;
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Entity *entity = module_entity(module, i);
    const Phrase *bare = barest_form(module->arena, entity);
    bool stub = entity->line_count == 1 && word_is(bare, 1, "void") &&
                phrase_is(entity->lines[0], "unreachable");
    if ((stub || bare->length < entity->text->length) && !is_intrinsic(entity) && choose(edit)) {
      g_autoptr(GPtrArray) lines = g_ptr_array_new();
      if (entity->line_count == 1)
        g_ptr_array_add(lines,
                        (void *)(stub ? intern(module->arena, "ret void") : entity->lines[0]));
      module_set_entity(module, i, entity_new(module->arena, bare, lines));
    }
  }
}

static void reduce_parameters(Edit *edit, const IrBodies *bodies, size_t index,
                              FunctionHeader header) {
  Module *module = edit->module;
  const Entity *entity = module_entity(module, index);
  const Phrase *text = entity->text;
  g_autoptr(GHashTable) used = find_linked_locals(bodies, index);
  for (size_t i = 0; i < entity->line_count; i++)
    phrase_set_add_words(used, entity->lines[i]);
  g_autoptr(GArray) parameters = phrase_split(text, header.parameters);
  g_autofree bool *dropped = g_new0(bool, text->count);
  bool any = false;
  for (size_t i = 0; i < parameters->len; i++) {
    Span span = g_array_index(parameters, Span, i);
    const Phrase *last = text->words[span.end - 1].atom;
    if (g_hash_table_contains(used, last))
      continue;
    if (*last->text == '%' && span.end - span.start > 1)
      dropped[span.end - 1] = choose(edit);
    if (choose(edit))
      span_mark(span, dropped);
    any |= dropped[span.end - 1];
  }
  bool to_void = !word_is(text, header.result.start, "void") && choose(edit);
  if (any && entity->line_count > 1) {
    // Numbered values would shift. Naming them moves no word, and the lines need tidying after.
    g_autofree bool *no_lines = g_new0(bool, entity->line_count);
    delete_ir_lines(bodies, index, no_lines);
  }
  text = phrase_without(module->arena, module_entity(module, index)->text, dropped);
  if (any || to_void)
    set_text(module, index,
             to_void ? phrase_replace(module->arena, text, header.result, "void") : text);
}

static size_t find_variable_type(const Phrase *text) {
  size_t keyword = 2;
  while (keyword < text->count && !phrase_in(text->words[keyword].atom, "global constant"))
    keyword++;
  return MIN(keyword + 1, text->count);
}

// The words of a variable that give its initial value; empty if it has none.
static Span find_initialiser(const Phrase *text) {
  Span value = {skip_ir_type(text, find_variable_type(text)), 0};
  for (value.end = value.start; value.end < text->count && !word_is(text, value.end, ",");)
    value.end = phrase_skip(text, value.end);
  return value;
}

// An array that cannot become undef, such as the labels of a computed goto, may still get shorter.
static const Phrase *reduce_elements(Edit *edit, const Phrase *text, Span value) {
  size_t type = find_variable_type(text);
  if (!word_is(text, value.start, "[") || !word_is(text, type, "[") ||
      !word_is(text, type + 2, "x"))
    return text;
  g_autoptr(GArray) elements = phrase_split(text, phrase_inside(text, value.start));
  g_autofree bool *dropped = g_new0(bool, text->count);
  unsigned kept = elements->len;
  for (size_t i = 0; elements->len > 1 && i < elements->len; i++)
    if (choose(edit)) {
      span_mark(g_array_index(elements, Span, i), dropped);
      kept--;
    }
  if (kept == elements->len)
    return text;
  Arena *arena = edit->module->arena;
  return phrase_replace(arena, phrase_without(arena, text, dropped), (Span){type + 1, type + 2},
                        intern_printf(arena, "%u", kept)->text);
}

static void reduce_initialiser(Edit *edit, size_t index) {
  const Phrase *text = module_entity(edit->module, index)->text;
  Span value = find_initialiser(text);
  if (value.end == value.start || word_is(text, value.start, "undef"))
    return;
  const Phrase *simpler = reduce_elements(edit, text, value);
  if (choose(edit))
    simpler = phrase_replace(edit->module->arena, text, value, "undef");
  if (simpler != text)
    set_text(edit->module, index, simpler);
}

void reduce_ir_parameters(Edit *edit) {
  Module *module = edit->module;
  g_autoptr(IrBodies) bodies = ir_bodies_new(module);
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Entity *entity = module_entity(module, i);
    FunctionHeader header;
    if (entity_header(entity, &header) && !is_intrinsic(entity))
      reduce_parameters(edit, bodies, i, header);
    if (entity->kind == ENTITY_GLOBAL)
      reduce_initialiser(edit, i);
  }
}

// Written in place, the attributes of a function are items of reduce_ir_attributes().
void reduce_ir_attribute_groups(Edit *edit) {
  Module *module = edit->module;
  g_autoptr(GHashTable) groups = phrase_table_new();
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Entity *entity = module_entity(module, i);
    if (entity->kind == ENTITY_ATTRIBUTES && word_is(entity->text, 3, "{") && choose(edit))
      phrase_table_put(groups, entity->name,
                       phrase_slice(module->arena, entity->text, phrase_inside(entity->text, 3)));
  }
  for (size_t i = 0; chose_any(edit) && i < module_entity_count(module); i++)
    if (module_entity(module, i)->kind != ENTITY_ATTRIBUTES)
      module_set_entity(module, i, entity_rename(module->arena, module_entity(module, i), groups));
}

static void choose_attributes(Edit *edit, const Phrase *text, Span span, bool *dropped) {
  for (size_t i = span.start, end = 0; i < span.end; i = end) {
    end = MIN(skip_ir_attribute(text, i), span.end);
    if (*text->words[i].atom->text != '%' && choose(edit))
      span_mark((Span){i, end}, dropped);
  }
}

// What follows a comma at the end of a variable or an instruction: alignment, section, metadata.
static void choose_trailers(Edit *edit, const Phrase *text, bool *dropped) {
  g_autoptr(GArray) parts = phrase_split(text, phrase_span(text));
  for (size_t i = 1; i < parts->len; i++) {
    Span part = g_array_index(parts, Span, i);
    const Phrase *first = text->words[part.start].atom;
    if ((first->kind == TOKEN_METADATA_NAME ||
         phrase_in(first, "align section comdat partition")) &&
        choose(edit))
      span_mark(part, dropped);
  }
}

static void choose_in_header(Edit *edit, const Phrase *text, FunctionHeader header, bool *dropped) {
  choose_attributes(edit, text, header.prefix, dropped);
  g_autoptr(GArray) parameters = phrase_split(text, header.parameters);
  for (size_t i = 0; i < parameters->len; i++) {
    Span span = g_array_index(parameters, Span, i);
    choose_attributes(edit, text, (Span){skip_ir_type(text, span.start), span.end}, dropped);
  }
  choose_attributes(edit, text, header.suffix, dropped);
}

static const Phrase *reduce_features(Edit *edit, const Phrase *text) {
  for (size_t i = 0; i + 2 < text->count; i++) {
    if (!word_is(text, i, "\"target-features\"") || text->words[i + 2].atom->kind != TOKEN_STRING)
      continue;
    const Phrase *list = text->words[i + 2].atom;
    g_autofree char *inside = g_strndup(list->text + 1, list->length - 2);
    g_auto(GStrv) features = g_strsplit(inside, ",", -1);
    g_autoptr(GString) kept = g_string_new("\"");
    for (char **feature = features; *feature; feature++)
      if (!choose(edit))
        g_string_append_printf(kept, "%s%s", kept->len > 1 ? "," : "", *feature);
    g_string_append_c(kept, '"');
    text = phrase_replace(edit->module->arena, text, (Span){i + 2, i + 3}, kept->str);
  }
  return text;
}

static const Phrase *reduce_entity_text(Edit *edit, const Entity *entity) {
  const Phrase *text = reduce_features(edit, entity->text);
  g_autofree bool *dropped = g_new0(bool, text->count + 1);
  FunctionHeader header;
  if (entity_header(entity, &header)) {
    choose_in_header(edit, text, header, dropped);
  } else if (entity->kind == ENTITY_ATTRIBUTES) {
    choose_attributes(edit, text, phrase_inside(text, 3), dropped);
  } else if (entity->kind == ENTITY_GLOBAL) {
    size_t end = 2;
    while (end < text->count && !phrase_in(text->words[end].atom, "global constant alias ifunc"))
      end++;
    choose_attributes(edit, text, (Span){2 + word_is(text, 2, "external"), end}, dropped);
    choose_trailers(edit, text, dropped);
  } else {
    return text;
  }
  return phrase_without(edit->module->arena, text, dropped);
}

void reduce_ir_attributes(Edit *edit) {
  Module *module = edit->module;
  for (size_t i = 0; i < module_entity_count(module); i++) {
    const Entity *entity = module_entity(module, i);
    size_t first = edit->met;
    const Phrase *text = reduce_entity_text(edit, entity);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (size_t j = 0; j < entity->line_count; j++) {
      g_autofree bool *dropped = g_new0(bool, entity->lines[j]->count + 1);
      choose_trailers(edit, entity->lines[j], dropped);
      g_ptr_array_add(lines, (void *)phrase_without(module->arena, entity->lines[j], dropped));
    }
    if (MAX(first, edit->chosen.start) < MIN(edit->met, edit->chosen.end)) {
      // A group cannot be empty, but one that is not defined counts as such.
      bool emptied = entity->kind == ENTITY_ATTRIBUTES && word_is(text, 4, "}");
      module_set_entity(module, i, emptied ? NULL : entity_new(module->arena, text, lines));
    }
  }
}
