#include "mir/function.h"

#include <string.h>

static void drop_instruction(void *instruction) {
  instruction_unref(instruction);
}

static void *share_instruction(const void *instruction, G_GNUC_UNUSED void *data) {
  return (void *)instruction_ref(instruction);
}

Block *block_new(const Phrase *label) {
  Block *block = g_new0(Block, 1);
  block->label = label;
  block->successors = g_array_new(false, false, sizeof(Successor));
  block->live_ins = g_array_new(false, false, sizeof(LiveIn));
  block->instructions = g_ptr_array_new_with_free_func(drop_instruction);
  return block;
}

static Block *block_clone(const Block *source) {
  Block *block = g_memdup2(source, sizeof *source);
  block->successors = g_array_copy(source->successors);
  block->live_ins = g_array_copy(source->live_ins);
  g_ptr_array_ref(block->instructions);
  block->borrows_instructions = true;
  return block;
}

static void own_instructions(Block *block) {
  if (!block->borrows_instructions)
    return;
  g_autoptr(GPtrArray) borrowed = block->instructions;
  block->instructions = g_ptr_array_copy(borrowed, share_instruction, NULL);
  block->borrows_instructions = false;
}

void block_free(Block *block) {
  g_array_unref(block->successors);
  g_array_unref(block->live_ins);
  g_ptr_array_unref(block->instructions);
  g_free(block);
}

Instruction *block_edit(Block *block, size_t index) {
  own_instructions(block);
  Instruction *instruction = block->instructions->pdata[index];
  if (!g_ref_count_compare(&instruction->references, 1))
    block_replace(block, index, instruction_copy(instruction));
  return block->instructions->pdata[index];
}

void block_insert(Block *block, size_t index, const Instruction *instruction) {
  own_instructions(block);
  g_ptr_array_insert(block->instructions, (int)index, (void *)instruction);
}

void block_replace(Block *block, size_t index, const Instruction *instruction) {
  own_instructions(block);
  instruction_unref(block_at(block, index));
  block->instructions->pdata[index] = (void *)instruction;
}

void block_remove(Block *block, const bool *removed) {
  if (!memchr(removed, true, block_length(block)))
    return;
  own_instructions(block);
  void **slots = block->instructions->pdata;
  size_t kept = 0;
  for (size_t i = 0; i < block_length(block); i++) {
    void *instruction = g_steal_pointer(&slots[i]);
    if (removed[i])
      instruction_unref(instruction);
    else
      slots[kept++] = instruction;
  }
  g_ptr_array_set_size(block->instructions, (int)kept);
}

bool block_has_successor(const Block *block, const Phrase *label) {
  for (size_t i = 0; i < block->successors->len; i++)
    if (block_successor(block, i)->label == label)
      return true;
  return false;
}

void block_add_successor(Block *block, const Phrase *label) {
  if (!block_has_successor(block, label))
    g_array_append_vals(block->successors, &(Successor){label, NULL}, 1);
}

bool block_has_live_in(const Block *block, const Phrase *name) {
  for (size_t i = 0; i < block->live_ins->len; i++)
    if (block_live_in(block, i)->name == name)
      return true;
  return false;
}

bool block_has_attribute(const Block *block, const char *attribute) {
  for (size_t i = 0; block->attributes && i < block->attributes->count; i++)
    if (word_is(block->attributes, i, attribute))
      return true;
  return false;
}

bool block_is_pad(const Block *block) {
  return block_has_attribute(block, "landing-pad") || block_has_attribute(block, "ehfunclet-entry");
}

Function *function_new(Arena *arena) {
  Function *function = g_new0(Function, 1);
  g_ref_count_init(&function->references);
  function->arena = arena_ref(arena);
  function->blocks = g_ptr_array_new();
  function->by_label = phrase_table_new();
  return function;
}

Function *function_clone(const Function *source, GHashTable *renaming) {
  Function *clone = function_new(source->arena);
  clone->id = source->id;
  clone->line = source->line;
  clone->name = source->name;
  clone->fields = source->fields;
  for (size_t i = 0; i < function_length(source); i++)
    function_append(clone, block_clone(function_at(source, i)));
  if (renaming)
    function_rename(clone, renaming);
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
    block_free(function_at(function, i));
  g_ptr_array_unref(function->blocks);
  g_hash_table_unref(function->by_label);
  arena_unref(function->arena);
  g_free((void *)function);
}

Block *function_block(const Function *function, const Phrase *label) {
  return g_hash_table_lookup(function->by_label, label);
}

Block *function_next(const Function *function, const Block *block) {
  size_t next = block->position + 1;
  return next < function_length(function) ? function_at(function, next) : NULL;
}

void function_append(Function *function, Block *block) {
  block->position = function_length(function);
  g_ptr_array_add(function->blocks, block);
  phrase_table_put(function->by_label, block->label, block);
}

void function_remove(Function *function, const bool *removed) {
  size_t kept = 0;
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    if (removed[i]) {
      g_hash_table_remove(function->by_label, block->label);
      block_free(block);
    } else {
      block->position = kept;
      function->blocks->pdata[kept++] = block;
    }
  }
  g_ptr_array_set_size(function->blocks, (int)kept);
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
  for (size_t i = 0; i < block->successors->len; i++) {
    Successor *successor = block_successor(block, i);
    successor->label = phrase_rename(arena, successor->label, renaming);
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
  g_hash_table_remove_all(function->by_label);
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    rename_block(function->arena, block, renaming);
    phrase_table_put(function->by_label, block->label, block);
  }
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
