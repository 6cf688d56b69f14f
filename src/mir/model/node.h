// The YAML fields of a function, as a tree that is immutable and owned by the arena. An edit builds
// a new tree that shares what did not change.
#pragma once

#include "text/phrase.h"

typedef enum { NODE_SCALAR, NODE_SEQUENCE, NODE_MAPPING } NodeKind;

typedef struct Node Node;
struct Node {
  NodeKind kind;
  bool quoted; // a scalar
  bool flow;   // a collection written in brackets
  // Key and value are blocks. The model holds their labels; the file holds their positions.
  bool by_position;
  // If not 0, this entry describes the instruction with the same anchor. The file says so with the
  // keys `bb` and `offset`, which the model leaves out.
  uint32_t anchor;
  uint32_t line;
  uint32_t count;
  const Phrase *key;   // NULL in a sequence
  const Phrase *value; // NULL unless a scalar
  const Node *const *children;
};

// The way from a node up to the root.
typedef struct NodePath {
  const Node *node;
  const struct NodePath *parent;
} NodePath;

// Copies `node` to the arena. Its children are not copied.
const Node *node_new(Arena *arena, Node node);
const Node *node_with_children(Arena *arena, const Node *node, const GPtrArray *children);
const Node *node_with_value(Arena *arena, const Node *node, const Phrase *value);

// Each of these takes NULL, and gives NULL or false for what is not there.
const Node *node_get(const Node *mapping, const char *key);
const Phrase *node_value(const Node *mapping, const char *key);
bool node_is_true(const Node *mapping, const char *key);

static inline size_t node_count(const Node *node) {
  return node ? node->count : 0;
}

// The key of the top-level field that the path's node is, or is in.
const Phrase *path_field(const NodePath *path);

// Returns the node itself to go on to its children, another node to replace it, or NULL to drop it.
typedef const Node *(*NodeVisitor)(const NodePath *path, void *data);

// Visits everything below `root`, parents first. A collection that loses all its children goes too.
const Node *node_transform(Arena *arena, const Node *root, NodeVisitor visit, void *data);

// Replaces the node `old` below `root`; NULL drops it. Does nothing if `old` is NULL.
const Node *node_replace(Arena *arena, const Node *root, const Node *old, const Node *replacement);
