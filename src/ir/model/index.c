#include "ir/model/index.h"

#include "ir/model/syntax.h"
#include "text/patch.h"

typedef struct {
  IrIndex *index;
  size_t position;
} Indexer;

static void note_address(const Indexer *indexer, const Phrase *function) {
  GHashTable *table = indexer->index->addressed_by;
  if (!g_hash_table_contains(table, function))
    phrase_table_put(table, function, g_array_new(false, false, sizeof(size_t)));
  GArray *holders = g_hash_table_lookup(table, function);
  if (holders->len == 0 || g_array_index(holders, size_t, holders->len - 1) != indexer->position)
    g_array_append_val(holders, indexer->position);
}

static void note_globals(const Phrase *text, const IrInstruction *line, void *data) {
  const Indexer *indexer = data;
  const Entity *entity = ir_entity(indexer->index->module, indexer->position);
  if (line && line->opcode == IR_CALL && word_is(text, 0, "musttail")) {
    phrase_set_add(indexer->index->must_tail, entity->name);
    phrase_set_add(indexer->index->must_tail, ir_callee(line));
  }
  if (!(text->kinds & KIND(TOKEN_GLOBAL)))
    return;
  bool in_own_name = !line && entity->name && entity->name->kind == TOKEN_GLOBAL;
  for (size_t i = 0; i < text->count; i++) {
    const Phrase *atom = text->words[i].atom;
    if (atom->kind != TOKEN_GLOBAL)
      continue;
    if (in_own_name)
      in_own_name = false;
    else if (i >= 2 && block_address_at(text, i - 2).function)
      note_address(indexer, atom);
    else if (line && ir_callee(line) == atom && line->operands[0].span.start == i)
      phrase_set_add(indexer->index->called, atom);
    else
      phrase_set_add(indexer->index->mentioned, atom);
  }
}

IrIndex *ir_index_new(IrModule *module) {
  IrIndex *index = g_new(IrIndex, 1);
  *index = (IrIndex){module,
                     ir_positions(module),
                     phrase_table_new(),
                     phrase_table_new(),
                     phrase_table_new(),
                     g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
  for (size_t i = 0; i < ir_length(module); i++)
    entity_visit(ir_entity(module, i), note_globals, &(Indexer){index, i});
  return index;
}

void ir_index_free(IrIndex *index) {
  g_hash_table_unref(index->positions);
  g_hash_table_unref(index->called);
  g_hash_table_unref(index->mentioned);
  g_hash_table_unref(index->must_tail);
  g_hash_table_unref(index->addressed_by);
  g_free(index);
}

const Entity *ir_find(const IrIndex *index, const Phrase *name) {
  return ir_lookup(index->module, index->positions, name);
}

bool ir_type_is_free(const IrIndex *index, const Phrase *global) {
  return !ir_is_reserved(global) && !g_hash_table_contains(index->must_tail, global) &&
         !(index->module->typed_pointers && g_hash_table_contains(index->mentioned, global));
}

bool ir_blocks_are_addressed(const IrIndex *index, const Phrase *function) {
  return g_hash_table_contains(index->addressed_by, function);
}

typedef struct {
  Arena *arena;
  const Phrase *function;
  GHashTable *table;
} Addresses;

static void collect_labels(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                           void *data) {
  const Addresses *addresses = data;
  for (size_t i = 0; i < text->count; i++) {
    BlockAddress address = block_address_at(text, i);
    if (address.function == addresses->function)
      phrase_set_add(addresses->table, text->words[address.label].atom);
  }
}

void ir_collect_pinned(const IrIndex *index, const Phrase *function, GHashTable *names) {
  const IrModule *module = index->module;
  const GArray *holders = g_hash_table_lookup(index->addressed_by, function);
  for (size_t i = 0; holders && i < holders->len; i++)
    entity_visit(ir_entity(module, g_array_index(holders, size_t, i)), collect_labels,
                 &(Addresses){module->arena, function, names});
  if (module->links)
    module->links->collect_locals(module->links->data, function, names);
}

static const Phrase *rename_labels(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                   void *data) {
  const Addresses *addresses = data;
  Patch patch = {.phrase = text};
  for (size_t i = 0; i < text->count; i++) {
    BlockAddress address = block_address_at(text, i);
    const Phrase *label =
        address.function == addresses->function
            ? g_hash_table_lookup(addresses->table, text->words[address.label].atom)
            : NULL;
    if (label)
      patch_replace_word(&patch, address.label, label);
  }
  return patch_finish(addresses->arena, &patch);
}

void ir_rename_pinned(const IrIndex *index, const Phrase *function, GHashTable *renaming) {
  IrModule *module = index->module;
  const GArray *holders = g_hash_table_lookup(index->addressed_by, function);
  for (size_t i = 0; holders && i < holders->len; i++)
    ir_rewrite(module, g_array_index(holders, size_t, i), rename_labels,
               &(Addresses){module->arena, function, renaming});
  if (module->links)
    module->links->rename_locals(module->links->data, function, renaming);
}
