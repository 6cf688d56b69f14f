#include "mir/edit/jump_tables.h"

#include "mir/edit/instructions.h"
#include "mir/model/flow.h"
#include "mir/model/side_tables.h"

const Phrase *route_of(GHashTable *routes, const Phrase *label) {
  void *instead = NULL;
  return g_hash_table_lookup_extended(routes, label, NULL, &instead) ? instead : label;
}

// A jump table's address may be loaded far from the branch, so operands do not tell which block
// uses the table. That block ends in an indirect branch, and has all the table's blocks as
// successors.
static bool may_dispatch(const Block *block) {
  return !block_default_successor(block) && block_ends_in_barrier(block);
}

static GHashTable *successor_set(const Block *block) {
  GHashTable *labels = phrase_table_new();
  for (size_t i = 0; i < block->successors.count; i++)
    phrase_set_add(labels, block_successor(block, i)->label);
  return labels;
}

static bool leads_only_to(const Node *blocks, GHashTable *labels) {
  for (size_t i = 0; i < node_count(blocks); i++)
    if (!g_hash_table_contains(labels, blocks->children[i]->value))
      return false;
  return node_count(blocks) > 0;
}

bool block_uses_jump_table(const Block *block, const Node *blocks) {
  if (block->successors.count == 0 || !may_dispatch(block))
    return false;
  g_autoptr(GHashTable) successors = successor_set(block);
  return leads_only_to(blocks, successors);
}

static const Node *all_tables(const Function *function) {
  return node_get(function_table(function, TABLE_JUMPS), "entries");
}

GPtrArray *find_jump_tables(const Function *function, const Block *from) {
  GPtrArray *found = g_ptr_array_new();
  const Node *tables = all_tables(function);
  if (node_count(tables) == 0 || from->successors.count == 0 || !may_dispatch(from))
    return found;
  g_autoptr(GHashTable) successors = successor_set(from);
  for (size_t i = 0; i < tables->count; i++)
    if (leads_only_to(node_get(tables->children[i], "blocks"), successors))
      g_ptr_array_add(found, (void *)node_get(tables->children[i], "blocks"));
  return found;
}

static const Node *reroute_table(Arena *arena, const Node *blocks, GHashTable *routes) {
  const Phrase *survivor = NULL;
  for (size_t i = 0; !survivor && i < blocks->count; i++)
    survivor = route_of(routes, blocks->children[i]->value);
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  for (size_t i = 0; survivor && i < blocks->count; i++) {
    const Phrase *label = route_of(routes, blocks->children[i]->value);
    g_ptr_array_add(entries,
                    (void *)node_with_value(arena, blocks->children[i], label ? label : survivor));
  }
  return node_with_children(arena, blocks, entries);
}

void reroute_jump_tables(Function *function, const Block *from, GHashTable *routes) {
  g_autoptr(GPtrArray) tables = find_jump_tables(function, from);
  for (size_t i = 0; i < tables->len; i++)
    function->fields = node_replace(function->arena, function->fields, tables->pdata[i],
                                    reroute_table(function->arena, tables->pdata[i], routes));
}

static bool is_empty(const Node *entry) {
  return node_count(node_get(entry, "blocks")) == 0;
}

static bool names_any(const Instruction *instruction, void *atoms) {
  for (size_t i = 0; i < instruction->count; i++)
    if (g_hash_table_contains(atoms,
                              phrase_first(instruction->operands[i].value, TOKEN_JUMP_TABLE)))
      return true;
  return false;
}

bool drop_emptied_jump_tables(Function *function, const Function *source) {
  Arena *arena = function->arena;
  const ObjectTable *kind = &OBJECT_TABLES[OBJECTS_JUMP_TABLES];
  const Node *tables = all_tables(function);
  const Node *before = all_tables(source);
  g_autoptr(GHashTable) had_entries = phrase_table_new();
  for (size_t i = 0; i < node_count(before); i++)
    if (!is_empty(before->children[i]))
      phrase_set_add(had_entries, object_atom(arena, kind, before->children[i]));
  g_autoptr(GHashTable) emptied = phrase_table_new();
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  for (size_t i = 0; i < node_count(tables); i++) {
    const Phrase *atom = object_atom(arena, kind, tables->children[i]);
    if (is_empty(tables->children[i]) && g_hash_table_contains(had_entries, atom))
      phrase_set_add(emptied, atom);
    else
      g_ptr_array_add(kept, (void *)tables->children[i]);
  }
  if (g_hash_table_size(emptied) == 0)
    return true;
  delete_instructions_if(function, names_any, emptied);
  if (kept->len > 0 && object_table_is_positional(function, kind))
    return false;
  set_objects(function, kind, kept);
  return true;
}
