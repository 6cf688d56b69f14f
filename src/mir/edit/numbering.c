#include "mir/edit/numbering.h"

#include "mir/analysis/def_use.h"
#include "mir/model/side_tables.h"

typedef struct {
  Arena *arena;
  const char *prefix;
  GHashTable *seen;
  GHashTable *renaming; // holds only the atoms that change
} Numbering;

// Gives `atom` the next number, unless it has one.
static void number(const Numbering *numbering, const Phrase *atom) {
  unsigned next = g_hash_table_size(numbering->seen);
  if (!atom || !phrase_set_add(numbering->seen, atom))
    return;
  const Phrase *numbered = intern_printf(numbering->arena, "%s%u", numbering->prefix, next);
  if (numbered != atom)
    phrase_table_put(numbering->renaming, atom, numbered);
}

// Numbers the entries of `table` in order, and returns the table with their new ids.
static const Node *number_entries(const Numbering *numbering, const Node *table) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  for (size_t i = 0; i < table->count; i++) {
    const Node *entry = table->children[i];
    const Node *id = node_get(entry, "id");
    if (id && id->value) {
      const Phrase *atom =
          intern_printf(numbering->arena, "%s%s", numbering->prefix, id->value->text);
      number(numbering, atom);
      atom = phrase_rename(numbering->arena, atom, numbering->renaming);
      const Phrase *value = intern(numbering->arena, atom_spelling(atom));
      entry =
          node_replace(numbering->arena, entry, id, node_with_value(numbering->arena, id, value));
    }
    g_ptr_array_add(entries, (void *)entry);
  }
  return node_with_children(numbering->arena, table, entries);
}

static void number_table(const Numbering *numbering, Function *function, const Node *table) {
  if (node_count(table) > 0)
    function->fields =
        node_replace(function->arena, function->fields, table, number_entries(numbering, table));
}

static bool apply(Function *function, GHashTable *renaming) {
  if (g_hash_table_size(renaming) > 0)
    function_rename(function, renaming);
  return g_hash_table_size(renaming) > 0;
}

bool renumber_blocks(Function *function) {
  g_autoptr(GHashTable) seen = phrase_table_new();
  g_autoptr(GHashTable) renaming = phrase_table_new();
  Numbering numbering = {function->arena, "%bb.", seen, renaming};
  for (size_t i = 0; i < function_length(function); i++)
    number(&numbering, function_at(function, i)->label);
  return apply(function, renaming);
}

// llc makes registers in this same order, whatever their numbers, so nothing changes for it.
bool renumber_registers(Function *function) {
  g_autoptr(GHashTable) seen = phrase_table_new();
  g_autoptr(GHashTable) renaming = phrase_table_new();
  g_autoptr(DefUse) def_use = def_use_new(function);
  Numbering numbering = {function->arena, "%", seen, renaming};
  number_table(&numbering, function, node_get(function->fields, "registers"));
  for (size_t i = 0; i < def_use->count; i++)
    number(&numbering, def_use->registers[i].name);
  return apply(function, renaming);
}

bool renumber_objects(Function *function) {
  g_autoptr(GHashTable) renaming = phrase_table_new();
  for (size_t i = 0; i < OBJECT_TABLE_COUNT; i++) {
    const ObjectTable *table = &OBJECT_TABLES[i];
    g_autoptr(GHashTable) seen = phrase_table_new();
    if (!object_table_is_positional(function, table))
      number_table(&(Numbering){function->arena, table->prefix, seen, renaming}, function,
                   object_table_node(function, table));
  }
  return apply(function, renaming);
}
