#include "mir/model/function.h"

#include "mir/model/target.h"

Function *function_new(Arena *arena) {
  Function *function = g_new0(Function, 1);
  g_ref_count_init(&function->references);
  function->arena = arena_ref(arena);
  function->blocks = g_array_new(false, false, sizeof(Block));
  function->by_label = phrase_table_new();
  return function;
}

static void index_blocks(Function *function) {
  g_hash_table_remove_all(function->by_label);
  for (size_t i = 0; i < function_length(function); i++) {
    function_at(function, i)->position = i;
    phrase_table_put(function->by_label, function_at(function, i)->label, GSIZE_TO_POINTER(i + 1));
  }
}

Function *function_clone(const Function *source) {
  Function *clone = function_new(source->arena);
  clone->target = target_ref(source->target);
  clone->id = source->id;
  clone->line = source->line;
  clone->name = source->name;
  clone->fields = source->fields;
  g_array_append_vals(clone->blocks, source->blocks->data, source->blocks->len);
  for (size_t i = 0; i < function_length(clone); i++)
    block_detach(function_at(clone, i));
  index_blocks(clone);
  return clone;
}

const Function *function_ref(const Function *function) {
  g_ref_count_inc((grefcount *)&function->references);
  return function;
}

void function_unref(const Function *function) {
  if (!function || !g_ref_count_dec((grefcount *)&function->references))
    return;
  for (size_t i = 0; i < function_length(function); i++)
    block_clear(function_at(function, i));
  g_array_unref(function->blocks);
  g_hash_table_unref(function->by_label);
  target_unref(function->target);
  arena_unref(function->arena);
  g_free((void *)function);
}

Block *function_append(Function *function, const Phrase *label) {
  size_t position = function_length(function);
  g_array_append_vals(function->blocks, &(Block){.label = label, .position = position}, 1);
  phrase_table_put(function->by_label, label, GSIZE_TO_POINTER(position + 1));
  return function_at(function, position);
}

void function_remove(Function *function, const bool *removed) {
  unsigned kept = 0;
  for (size_t i = 0; i < function_length(function); i++)
    if (removed[i])
      block_clear(function_at(function, i));
    else
      *function_at(function, kept++) = *function_at(function, i);
  g_array_set_size(function->blocks, kept);
  index_blocks(function);
}

typedef struct {
  Arena *arena;
  GHashTable *table;
} Walk;

static const Node *rename_node(const NodePath *path, void *data) {
  const Walk *walk = data;
  Node node = *path->node;
  if (node.by_position)
    node.key = phrase_rename(walk->arena, node.key, walk->table);
  if (!phrase_is(node.key, "name"))
    node.value = phrase_rename(walk->arena, node.value, walk->table);
  bool same = node.key == path->node->key && node.value == path->node->value;
  return same ? path->node : node_new(walk->arena, node);
}

static void rename_block(Arena *arena, Block *block, GHashTable *renaming) {
  block->label = phrase_rename(arena, block->label, renaming);
  block->falls_to = phrase_rename(arena, block->falls_to, renaming);
  block->attributes = phrase_rename(arena, block->attributes, renaming);
  for (size_t i = 0; i < block->successors.count; i++) {
    const Phrase *renamed = phrase_rename(arena, block_successor(block, i)->label, renaming);
    if (renamed != block_successor(block, i)->label)
      block_edit_successor(block, i)->label = renamed;
  }
  for (size_t i = 0; i < block_length(block); i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Phrase *old = block_at(block, i)->operands[j].value;
      const Phrase *renamed = phrase_rename(arena, old, renaming);
      if (renamed != old)
        block_edit(block, i)->operands[j].value = renamed;
    }
}

void function_rename(Function *function, GHashTable *renaming) {
  for (size_t i = 0; i < function_length(function); i++)
    rename_block(function->arena, function_at(function, i), renaming);
  index_blocks(function);
  Walk walk = {function->arena, renaming};
  function->fields = node_transform(function->arena, function->fields, rename_node, &walk);
}

void function_collect_body(const Function *function, GHashTable *set) {
  for (size_t i = 0; i < function_length(function); i++)
    phrase_set_add_words(set, function_at(function, i)->attributes);
  FOR_EACH_INSTRUCTION (function, block, i)
    for (size_t j = 0; j < block_at(block, i)->count; j++)
      phrase_set_add_words(set, block_at(block, i)->operands[j].value);
}

static const Node *collect_node(const NodePath *path, void *set) {
  if (!phrase_is(path->node->key, "name"))
    phrase_set_add_words(set, path->node->value);
  return path->node;
}

void function_collect_fields(const Function *function, GHashTable *set) {
  node_transform(function->arena, function->fields, collect_node, set);
}
