// The fields that refer to blocks and instructions. To teach the reducer another, add a row to
// SIDE_TABLES: parsing, checking, repair and pinning all go by a table's role.
#pragma once

#include "mir/model/function.h"

typedef enum {
  TABLE_UNWIND_PAIRS, // maps a pad to the pad that it unwinds to, both by position
  TABLE_INSTRUCTIONS, // entries that each describe one instruction, by block position and offset
  TABLE_JUMPS,        // lists of branch destinations, by label
  TABLE_FRAME_POINTS, // blocks by label; the tables with this role make sense only together
} TableRole;

typedef struct {
  const char *parent; // the top-level field that holds it, or NULL
  const char *key;
  TableRole role;
} SideTable;

// Ends with a row whose key is NULL.
extern const SideTable SIDE_TABLES[];

// The first table with this role, or NULL.
const Node *function_table(const Function *function, TableRole role);
// The table that the path's node is, or is in; NULL if none.
const SideTable *side_table_at(const NodePath *path);

// Turns positions into labels and anchors. An entry that names no block or instruction stays as it
// was written, for `mir-reduce check` to report.
void resolve_positions(Function *function);

// The tables whose entries have an `id`, by which operands such as %stack.2 refer to them.
typedef struct {
  const char *field;
  const char *list; // the key of the list within the field, or NULL if the field is the list
  const char *prefix;
  // The opcodes and the keys of machineFunctionInfo that refer to an entry by its position.
  const char *positional_users;
} ObjectTable;

enum {
  OBJECTS_STACK,
  OBJECTS_FIXED_STACK,
  OBJECTS_CONSTANTS,
  OBJECTS_JUMP_TABLES,
  OBJECT_TABLE_COUNT
};
extern const ObjectTable OBJECT_TABLES[OBJECT_TABLE_COUNT];

// NULL if the function has no such table.
const Node *object_table_node(const Function *function, const ObjectTable *table);
// Replaces the table's entries by these, an array of Node. With none, the whole field goes.
void set_objects(Function *function, const ObjectTable *table, const GPtrArray *entries);
// Whether something in the function refers into the table by position, so that it must stay as is.
bool object_table_is_positional(const Function *function, const ObjectTable *table);
// The atom that refers to this entry; NULL if it has no id.
const Phrase *object_atom(Arena *arena, const ObjectTable *table, const Node *entry);
