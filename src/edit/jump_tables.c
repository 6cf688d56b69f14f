#include "edit/jump_tables.h"

#include "mir/flow.h"
#include "mir/side_tables.h"

static bool lists(const Node *blocks, const Phrase *label) {
  for (size_t i = 0; i < node_count(blocks); i++)
    if (blocks->children[i]->value == label)
      return true;
  return false;
}

// A jump table's address may be loaded far from the branch, so the block that uses a table is
// known by ending in a barrier that is no plain jump, and by its successors.
static bool may_dispatch(const Block *block) {
  return !block_default_successor(block) && block_ends_in_barrier(block);
}

static bool has_successors(const Block *block, const Node *blocks) {
  g_auto(AtomIndex) successors = {0};
  for (size_t i = 0; i < block->successors.count; i++)
    atom_index_set(&successors, block_successor(block, i)->label, i);
  for (size_t i = 0; i < node_count(blocks); i++)
    if (atom_index_get(&successors, blocks->children[i]->value) == NOT_INDEXED)
      return false;
  return true;
}

bool block_uses_jump_table(const Block *block, const Node *blocks) {
  return may_dispatch(block) && has_successors(block, blocks);
}

const Node *jump_table_to(const Function *function, const Block *from, const Phrase *to) {
  const Node *tables = node_get(function_table(function, TABLE_JUMPS), "entries");
  if (node_count(tables) == 0 || !may_dispatch(from))
    return NULL;
  for (size_t i = 0; i < tables->count; i++) {
    const Node *blocks = node_get(tables->children[i], "blocks");
    if (lists(blocks, to) && has_successors(from, blocks))
      return blocks;
  }
  return NULL;
}

// The entry that those which lead to `to` become, or NULL.
static const Node *find_replacement(Arena *arena, const Node *blocks, const Phrase *to,
                                    const Phrase *instead) {
  if (instead)
    return node_with_value(arena, blocks->children[0], instead);
  for (size_t i = 0; i < blocks->count; i++)
    if (blocks->children[i]->value != to)
      return blocks->children[i];
  return NULL;
}

void retarget_jump_tables(Function *function, const Block *from, const Phrase *to,
                          const Phrase *instead) {
  for (const Node *blocks = NULL; (blocks = jump_table_to(function, from, to));) {
    const Node *replacement = find_replacement(function->arena, blocks, to, instead);
    Node *draft = function_edit_field(function, blocks);
    draft->count = replacement ? draft->count : 0;
    for (size_t i = 0; i < draft->count; i++)
      if (draft->children[i]->value == to)
        ((const Node **)draft->children)[i] = replacement;
  }
}
