#include "mir/model/side_tables.h"

const SideTable SIDE_TABLES[] = {
    {"machineFunctionInfo", "wasmEHFuncInfo", TABLE_UNWIND_PAIRS},
    {NULL, "callSites", TABLE_INSTRUCTIONS},
    {NULL, "calledGlobals", TABLE_INSTRUCTIONS},
    {NULL, "jumpTable", TABLE_JUMPS},
    {"frameInfo", "savePoint", TABLE_FRAME_POINTS},
    {"frameInfo", "restorePoint", TABLE_FRAME_POINTS},
    {0},
};

const ObjectTable OBJECT_TABLES[OBJECT_TABLE_COUNT] = {
    [OBJECTS_STACK] = {"stack", NULL, "%stack.", "scavengeFI varArgsFrameIndex"},
    [OBJECTS_FIXED_STACK] = {"fixedStack", NULL, "%fixed-stack.", "scavengeFI varArgsFrameIndex"},
    [OBJECTS_CONSTANTS] = {"constants", NULL, "%const.", "CONSTPOOL_ENTRY"},
    [OBJECTS_JUMP_TABLES] = {"jumpTable", "entries", "%jump-table.", "JUMP_TABLE_DEBUG_INFO"},
};

static const Node *side_table_node(const Function *function, const SideTable *table) {
  const Node *parent = table->parent ? node_get(function->fields, table->parent) : function->fields;
  return node_get(parent, table->key);
}

const Node *function_table(const Function *function, TableRole role) {
  const Node *node = NULL;
  for (const SideTable *table = SIDE_TABLES; table->key && !node; table++)
    node = table->role == role ? side_table_node(function, table) : NULL;
  return node;
}

const SideTable *side_table_at(const NodePath *path) {
  const Phrase *keys[2] = {NULL, NULL}; // the two outermost
  for (; path->parent; path = path->parent) {
    keys[1] = keys[0];
    keys[0] = path->node->key;
  }
  for (const SideTable *table = SIDE_TABLES; table->key; table++)
    if (table->parent ? phrase_is(keys[0], table->parent) && phrase_is(keys[1], table->key)
                      : phrase_is(keys[0], table->key))
      return table;
  return NULL;
}

static Block *block_by_position(const Function *function, const Phrase *text) {
  uint32_t position = 0;
  bool found = text && text->kind == TOKEN_INTEGER && atom_number(text, &position) &&
               position < function_length(function);
  return found ? function_at(function, position) : NULL;
}

static const Node *resolve_pair(const Function *function, const Node *entry) {
  const Block *from = block_by_position(function, entry->key);
  const Block *to = block_by_position(function, entry->value);
  if (!from || !to)
    return entry;
  Node pair = *entry;
  pair.key = from->label;
  pair.value = to->label;
  pair.by_position = true;
  return node_new(function->arena, pair);
}

static const Node *resolve_instruction(Function *function, const Node *entry, uint32_t *anchors) {
  Block *block = block_by_position(function, node_value(entry, "bb"));
  uint32_t offset = 0;
  if (!block || !atom_number(node_value(entry, "offset"), &offset) || offset >= block_length(block))
    return entry;
  Instruction *instruction = block_edit(block, offset);
  if (!instruction->anchor)
    instruction->anchor = ++*anchors;
  Node anchored = *entry;
  anchored.anchor = instruction->anchor;
  anchored.flow = true;
  g_autoptr(GPtrArray) rest = g_ptr_array_new();
  for (size_t i = 0; i < entry->count; i++)
    if (!phrase_in(entry->children[i]->key, "bb offset"))
      g_ptr_array_add(rest, (void *)entry->children[i]);
  return node_with_children(function->arena, &anchored, rest);
}

void resolve_positions(Function *function) {
  uint32_t anchors = 0;
  for (const SideTable *table = SIDE_TABLES; table->key; table++) {
    const Node *node = side_table_node(function, table);
    bool pairs = table->role == TABLE_UNWIND_PAIRS;
    if (!node_count(node) || (!pairs && table->role != TABLE_INSTRUCTIONS))
      continue;
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (size_t i = 0; i < node->count; i++) {
      const Node *entry = pairs ? resolve_pair(function, node->children[i])
                                : resolve_instruction(function, node->children[i], &anchors);
      g_ptr_array_add(entries, (void *)entry);
    }
    function->fields = node_replace(function->arena, function->fields, node,
                                    node_with_children(function->arena, node, entries));
  }
}

const Node *object_table_node(const Function *function, const ObjectTable *table) {
  const Node *field = node_get(function->fields, table->field);
  return table->list ? node_get(field, table->list) : field;
}

void set_objects(Function *function, const ObjectTable *table, const GPtrArray *entries) {
  const Node *old = entries->len > 0 ? object_table_node(function, table)
                                     : node_get(function->fields, table->field);
  const Node *list = entries->len > 0 ? node_with_children(function->arena, old, entries) : NULL;
  function->fields = node_replace(function->arena, function->fields, old, list);
}

bool object_table_is_positional(const Function *function, const ObjectTable *table) {
  if (node_count(object_table_node(function, table)) == 0)
    return false;
  const Node *info = node_get(function->fields, "machineFunctionInfo");
  for (size_t i = 0; i < node_count(info); i++)
    if (phrase_in(info->children[i]->key, table->positional_users))
      return true;
  FOR_EACH_INSTRUCTION (function, block, i)
    if (phrase_in(block_at(block, i)->opcode, table->positional_users))
      return true;
  return false;
}

const Phrase *object_atom(Arena *arena, const ObjectTable *table, const Node *entry) {
  uint32_t id = 0;
  if (!atom_number(node_value(entry, "id"), &id))
    return NULL;
  return intern_printf(arena, "%s%u", table->prefix, id);
}
