#include "mir/edit/table_repair.h"

#include "mir/model/side_tables.h"

typedef struct {
  const Function *function;
  const bool *doomed;
  GHashTable *unwinds_to;
  bool frame_point_doomed;
} Removal;

static bool is_doomed(const Removal *removal, const Phrase *label) {
  const Block *block = function_block(removal->function, label);
  return block && removal->doomed[block->position];
}

static const Node *survey(const NodePath *path, void *data) {
  Removal *removal = data;
  const Node *node = path->node;
  if (node->by_position)
    phrase_table_put(removal->unwinds_to, node->key, node->value);
  else if (is_doomed(removal, node->value) && side_table_at(path))
    removal->frame_point_doomed |= side_table_at(path)->role == TABLE_FRAME_POINTS;
  return node;
}

static const Node *remap_pair(const Removal *removal, const Node *pair) {
  const Phrase *destination = pair->value;
  // The count stops a cycle, which only a broken table has.
  for (size_t left = g_hash_table_size(removal->unwinds_to); is_doomed(removal, destination);)
    destination = left-- ? g_hash_table_lookup(removal->unwinds_to, destination) : NULL;
  if (!destination || is_doomed(removal, pair->key))
    return NULL;
  return node_with_value(removal->function->arena, pair, destination);
}

static const Node *remove_entry(const NodePath *path, void *data) {
  const Removal *removal = data;
  const SideTable *table = side_table_at(path);
  if (path->node->by_position)
    return remap_pair(removal, path->node);
  if (table && table->role == TABLE_FRAME_POINTS && removal->frame_point_doomed)
    return NULL;
  return table && is_doomed(removal, path->node->value) ? NULL : path->node;
}

void remove_blocks_from_tables(Function *function, const bool *doomed) {
  g_autoptr(GHashTable) unwinds_to = phrase_table_new();
  Removal removal = {function, doomed, unwinds_to, false};
  node_transform(function->arena, function->fields, survey, &removal);
  function->fields = node_transform(function->arena, function->fields, remove_entry, &removal);
}

static bool has_stopped_being_pad(const Block *block, const Function *source) {
  const Block *before = function_block(source, block->label);
  return before && block_is_pad(before) && !block_is_pad(block);
}

static GHashTable *collect_anchors(const Function *function) {
  GHashTable *anchors = g_hash_table_new(NULL, NULL);
  FOR_EACH_INSTRUCTION (function, block, i)
    if (block_at(block, i)->anchor)
      g_hash_table_add(anchors, GUINT_TO_POINTER(block_at(block, i)->anchor));
  return anchors;
}

static const Node *drop_unanchored(const NodePath *path, void *anchors) {
  uint32_t anchor = path->node->anchor;
  return anchor && !g_hash_table_contains(anchors, GUINT_TO_POINTER(anchor)) ? NULL : path->node;
}

void repair_tables(Function *function, const Function *source) {
  if (node_count(function_table(function, TABLE_UNWIND_PAIRS)) > 0) {
    g_autofree bool *former_pads = g_new0(bool, function_length(function) + 1);
    for (size_t i = 0; i < function_length(function); i++)
      former_pads[i] = has_stopped_being_pad(function_at(function, i), source);
    remove_blocks_from_tables(function, former_pads);
  }
  g_autoptr(GHashTable) anchors = collect_anchors(function);
  function->fields = node_transform(function->arena, function->fields, drop_unanchored, anchors);
}
