#include "ir/model/module.h"

#include "ir/model/lines.h"

#include <string.h>

// A clone points into its source's memory, and so keeps that alive.
struct IrStore {
  grefcount references;
  IrStore *parent;
  Arena *arena;
  Slab memory;
};

static IrModule *module_new(Arena *arena, IrStore *parent, GPtrArray *entities) {
  IrModule *module = g_new(IrModule, 1);
  *module = (IrModule){.arena = arena_ref(arena), .store = g_new(IrStore, 1), .entities = entities};
  *module->store = (IrStore){.parent = parent, .arena = arena};
  g_ref_count_init(&module->references);
  g_ref_count_init(&module->store->references);
  if (parent)
    g_ref_count_inc(&parent->references);
  return module;
}

IrModule *ir_module_new(Arena *arena) {
  return module_new(arena, NULL, g_ptr_array_new());
}

IrModule *ir_module_clone(const IrModule *source) {
  IrModule *module =
      module_new(source->arena, source->store, g_ptr_array_copy(source->entities, NULL, NULL));
  module->typed_pointers = source->typed_pointers;
  return module;
}

const IrModule *ir_module_ref(const IrModule *module) {
  g_ref_count_inc((grefcount *)&module->references);
  return module;
}

void ir_module_unref(const IrModule *module) {
  if (!module || !g_ref_count_dec((grefcount *)&module->references))
    return;
  for (IrStore *store = module->store; store && g_ref_count_dec(&store->references);) {
    g_autofree IrStore *freed = store;
    store = store->parent;
    slab_clear(&freed->memory);
  }
  g_ptr_array_unref(module->entities);
  arena_unref(module->arena);
  g_free((void *)module);
}

static void *store_copy(IrStore *store, const void *memory, size_t size) {
  return size ? memcpy(slab_allocate(&store->memory, size), memory, size) : NULL;
}

static IrBody store_body(IrStore *store, const GPtrArray *lines) {
  const void *copy = store_copy(store, lines->pdata, lines->len * sizeof(void *));
  return (IrBody){copy ? lines->len : 0, copy};
}

const Phrase *entity_text(const Entity *entity) {
  if (!entity->text) {
    Text head = {entity->source.start, entity->brace ? entity->brace : entity->source.end};
    ((Entity *)entity)->text = ir_read_phrase(entity->store->arena, head);
  }
  return entity->text;
}

IrBody entity_body(const Entity *entity) {
  if (entity->brace && entity->body.count == 0) {
    IrStore *store = entity->store;
    g_autoptr(GPtrArray) lines = ir_read_lines(store->arena, &store->memory,
                                               (Text){entity->brace + 1, entity->source.end - 1});
    ((Entity *)entity)->body = store_body(store, lines);
  }
  return entity->body;
}

GHashTable *ir_positions(const IrModule *module) {
  GHashTable *positions = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->name)
      phrase_table_put(positions, ir_entity(module, i)->name, GSIZE_TO_POINTER(i + 1));
  return positions;
}

const Entity *ir_lookup(const IrModule *module, GHashTable *positions, const Phrase *name) {
  size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(positions, name));
  return found ? ir_entity(module, found - 1) : NULL;
}

size_t ir_position_of(const IrModule *module, const Phrase *name) {
  size_t position = 0;
  while (position < ir_length(module) && ir_entity(module, position)->name != name)
    position++;
  return position;
}

Size ir_size(const IrModule *module) {
  Size size = {0};
  for (size_t i = 0; i < ir_length(module); i++) {
    size.functions += ir_entity(module, i)->kind == ENTITY_DEFINITION;
    IrBody body = entity_body(ir_entity(module, i));
    for (size_t j = 0; j < body.count; j++) {
      size.blocks += ir_is_terminator(body.lines[j]);
      size.instructions += ir_is_code(body.lines[j]);
    }
  }
  return size;
}

Text ir_keep_text(IrModule *module, Text text) {
  if (text_length(text) == 0)
    return phrase_text(intern(module->arena, ""));
  const char *copy = store_copy(module->store, text.start, text_length(text));
  return (Text){copy, copy + text_length(text)};
}

void ir_add_unread(IrModule *module, Entity outline) {
  outline.store = module->store;
  g_ptr_array_add(module->entities, store_copy(module->store, &outline, sizeof outline));
}

EntityKind entity_kind_of(Token first) {
  switch (first.kind) {
  case TOKEN_END:
    return ENTITY_REMOVED;
  case TOKEN_WORD:
    break;
  case TOKEN_DOLLAR:
    return ENTITY_COMDAT;
  case TOKEN_GLOBAL:
    return ENTITY_GLOBAL;
  case TOKEN_METADATA:
    return ENTITY_METADATA;
  case TOKEN_METADATA_NAME:
    return ENTITY_NAMED_METADATA;
  default:
    return first.kind >= TOKEN_BLOCK && first.kind <= TOKEN_LOCAL ? ENTITY_TYPE : ENTITY_OTHER;
  }
  if (token_is(first, "define"))
    return ENTITY_DEFINITION;
  if (token_is(first, "declare"))
    return ENTITY_DECLARATION;
  if (token_is(first, "attributes"))
    return ENTITY_ATTRIBUTES;
  bool setting = token_is(first, "source_filename") || token_is(first, "target");
  return setting ? ENTITY_SETTING : ENTITY_OTHER;
}

TokenKinds entity_name_kinds(EntityKind kind) {
  if (kind == ENTITY_DEFINITION || kind == ENTITY_DECLARATION)
    return KIND(TOKEN_GLOBAL);
  if (kind == ENTITY_ATTRIBUTES)
    return KIND(TOKEN_ATTRIBUTE_GROUP);
  return kind > ENTITY_SETTING ? ~0U : 0;
}

static void set_entity(IrModule *module, size_t index, const Phrase *text, IrBody body) {
  Text rest = phrase_text(text);
  Entity entity = {.kind = entity_kind_of(lex(&rest)), .text = text};
  size_t name = phrase_find(text, entity_name_kinds(entity.kind));
  entity.name = name < text->count ? text->words[name].atom : NULL;
  if (entity.kind == ENTITY_DEFINITION)
    entity.body = body;
  module->entities->pdata[index] = store_copy(module->store, &entity, sizeof entity);
}

void ir_add(IrModule *module, const Phrase *text) {
  ir_insert(module, ir_length(module), text);
}

void ir_insert(IrModule *module, size_t index, const Phrase *text) {
  g_ptr_array_insert(module->entities, (int)index, NULL);
  set_entity(module, index, text, (IrBody){0});
}

void ir_remove(IrModule *module, size_t index) {
  ir_set_text(module, index, intern(module->arena, ""));
}

void ir_set_text(IrModule *module, size_t index, const Phrase *text) {
  const Entity *old = ir_entity(module, index);
  if (text != old->text)
    set_entity(module, index, text, word_is(text, 0, "define") ? entity_body(old) : (IrBody){0});
}

void ir_set_body(IrModule *module, size_t index, const GPtrArray *lines) {
  set_entity(module, index, entity_text(ir_entity(module, index)),
             store_body(module->store, lines));
}

const IrInstruction *ir_instruction_new(IrModule *module, const Phrase *name, const Phrase *text) {
  return ir_instruction_read(module->arena, &module->store->memory, name, text);
}

const IrInstruction *ir_with_text(IrModule *module, const IrInstruction *instruction,
                                  const Phrase *text) {
  return text == instruction->text ? instruction
                                   : ir_instruction_new(module, instruction->name, text);
}

void ir_rewrite(IrModule *module, size_t index, IrRewriter *rewriter, void *data) {
  const Entity *entity = ir_entity(module, index);
  ir_set_text(module, index, rewriter(entity_text(entity), NULL, data));
  IrBody body = entity_body(entity);
  if (body.count == 0)
    return;
  g_autoptr(GPtrArray) lines = g_ptr_array_sized_new((unsigned)body.count);
  bool changed = false;
  for (size_t i = 0; i < body.count; i++) {
    const IrInstruction *line = body.lines[i];
    const Phrase *text = line->opcode == IR_LABEL ? line->text : rewriter(line->text, line, data);
    changed |= text != line->text;
    if (text)
      g_ptr_array_add(lines, (void *)ir_with_text(module, line, text));
  }
  if (changed)
    ir_set_body(module, index, lines);
}

void entity_visit(const Entity *entity, IrVisitor *visitor, void *data) {
  visitor(entity_text(entity), NULL, data);
  IrBody body = entity_body(entity);
  for (size_t i = 0; i < body.count; i++)
    if (body.lines[i]->opcode != IR_LABEL)
      visitor(body.lines[i]->text, body.lines[i], data);
}
