#include "mir/model/node.h"

const Node *node_new(Arena *arena, Node node) {
  return arena_copy(arena, &node, sizeof node);
}

const Node *node_with_children(Arena *arena, const Node *node, const GPtrArray *children) {
  Node copy = *node;
  size_t size = children->len * sizeof(void *);
  copy.count = children->len;
  copy.children = arena_copy(arena, children->pdata, size);
  return node_new(arena, copy);
}

const Node *node_with_value(Arena *arena, const Node *node, const Phrase *value) {
  Node copy = *node;
  copy.value = value;
  return value == node->value ? node : node_new(arena, copy);
}

const Node *node_get(const Node *mapping, const char *key) {
  for (size_t i = 0; i < node_count(mapping); i++)
    if (phrase_is(mapping->children[i]->key, key))
      return mapping->children[i];
  return NULL;
}

const Phrase *node_value(const Node *mapping, const char *key) {
  const Node *node = node_get(mapping, key);
  return node ? node->value : NULL;
}

bool node_is_true(const Node *mapping, const char *key) {
  return phrase_in(node_value(mapping, key), "true True TRUE yes Yes YES on On ON y Y");
}

const Phrase *path_field(const NodePath *path) {
  while (path->parent && path->parent->parent)
    path = path->parent;
  return path->node->key;
}

// NOLINTNEXTLINE(misc-no-recursion): at most MAX_FIELD_DEPTH deep.
static const Node *transform_children(Arena *arena, const NodePath *path, NodeVisitor visit,
                                      void *data) {
  const Node *node = path->node;
  g_autoptr(GPtrArray) changed = NULL;
  for (size_t i = 0; i < node->count; i++) {
    NodePath below = {node->children[i], path};
    const Node *child = visit(&below, data);
    if (child == below.node)
      child = transform_children(arena, &below, visit, data);
    if (child != below.node && !changed) {
      changed = g_ptr_array_new();
      for (size_t j = 0; j < i; j++)
        g_ptr_array_add(changed, (void *)node->children[j]);
    }
    if (changed && child)
      g_ptr_array_add(changed, (void *)child);
  }
  if (!changed)
    return node;
  bool keep = changed->len > 0 || !path->parent || node->anchor;
  return keep ? node_with_children(arena, node, changed) : NULL;
}

const Node *node_transform(Arena *arena, const Node *root, NodeVisitor visit, void *data) {
  return transform_children(arena, &(NodePath){root, NULL}, visit, data);
}

static const Node *swap_node(const NodePath *path, void *data) {
  const Node **pair = data;
  return path->node == pair[0] ? pair[1] : path->node;
}

const Node *node_replace(Arena *arena, const Node *root, const Node *old, const Node *replacement) {
  const Node *pair[] = {old, replacement};
  return old ? node_transform(arena, root, swap_node, pair) : root;
}
