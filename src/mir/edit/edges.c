#include "mir/edit/edges.h"

#include "mir/edit/instructions.h"
#include "mir/edit/jump_tables.h"
#include "mir/model/flow.h"

static void collect_named_blocks(const Instruction *instruction, GHashTable *labels) {
  for (size_t i = 0; i < instruction->count; i++)
    if (instruction->operands[i].kind == OPERAND_BLOCK)
      phrase_set_add(labels, operand_block(&instruction->operands[i]));
}

static GHashTable *find_taken_edges(const Function *function, const Block *from) {
  GHashTable *taken = phrase_table_new();
  for (size_t i = 0; i < from->successors.count; i++) {
    const Phrase *label = block_successor(from, i)->label;
    if (label == from->falls_to || block_is_pad(function_block(function, label)))
      phrase_set_add(taken, label);
  }
  for (size_t i = 0; i < block_length(from); i++)
    if (block_is_branch(from, i))
      collect_named_blocks(block_at(from, i), taken);
  g_autoptr(GPtrArray) tables = find_jump_tables(function, from);
  for (size_t i = 0; i < tables->len; i++) {
    const Node *blocks = tables->pdata[i];
    for (size_t j = 0; j < blocks->count; j++)
      phrase_set_add(taken, blocks->children[j]->value);
  }
  return taken;
}

GHashTable *find_redirectable_edges(const Function *function, const Block *from) {
  GHashTable *labels = find_taken_edges(function, from);
  for (size_t i = 0; i < block_length(from); i++) {
    const Instruction *instruction = block_at(from, i);
    for (size_t j = 0; instruction->kind == INSTRUCTION_INLINE_ASM && j < instruction->count; j++)
      g_hash_table_remove(labels, operand_block(&instruction->operands[j]));
  }
  return labels;
}

// An edge to a new successor takes the old one's place and probability.
static void reroute_successors(Block *block, GHashTable *routes) {
  size_t count = block->successors.count;
  g_autofree Successor *old = g_memdup2(block->successors.items, count * sizeof(Successor));
  g_autoptr(GHashTable) listed = phrase_table_new();
  for (size_t i = 0; i < count; i++)
    if (!g_hash_table_contains(routes, old[i].label))
      phrase_set_add(listed, old[i].label);
  block_clear_successors(block);
  for (size_t i = 0; i < count; i++) {
    bool moves = g_hash_table_contains(routes, old[i].label);
    old[i].label = route_of(routes, old[i].label);
    if (!moves || (old[i].label && phrase_set_add(listed, old[i].label)))
      block_append_successor(block, old[i]);
  }
  // The only edge that is left needs no probability. Its old one may be zero, which would now be
  // wrong.
  if (block->successors.count == 1)
    block_edit_successor(block, 0)->probability = NULL;
  block->falls_to = route_of(routes, block->falls_to);
}

void drop_untaken_edges(Function *function, Block *block, GHashTable *labels) {
  if (g_hash_table_size(labels) == 0)
    return;
  g_autoptr(GHashTable) taken = find_taken_edges(function, block);
  g_autoptr(GHashTable) routes = phrase_table_new();
  for (size_t i = 0; i < block->successors.count; i++) {
    const Phrase *label = block_successor(block, i)->label;
    if (g_hash_table_contains(labels, label) && !g_hash_table_contains(taken, label))
      phrase_table_put(routes, label, NULL);
  }
  if (g_hash_table_size(routes) > 0)
    reroute_successors(block, routes);
}

void delete_with_edges(Function *function, Block *block, const bool *doomed) {
  g_autoptr(GHashTable) labels = phrase_table_new();
  for (size_t i = 0; i < block_length(block); i++)
    if (doomed[i] && block_is_branch(block, i))
      collect_named_blocks(block_at(block, i), labels);
  delete_instructions(function, block, doomed);
  drop_untaken_edges(function, block, labels);
}

// The target of a CATCHRET has its address taken, and so must any block that stands in for it.
static void inherit_address(Arena *arena, const Block *old, Block *heir) {
  static const char *const ATTRIBUTE = "machine-block-address-taken";
  if (block_has_attribute(old, ATTRIBUTE) && !block_has_attribute(heir, ATTRIBUTE))
    heir->attributes = heir->attributes
                           ? intern_printf(arena, "%s, %s", heir->attributes->text, ATTRIBUTE)
                           : intern(arena, ATTRIBUTE);
}

// Where a many-way branch such as BR_TABLE still goes; NULL if nowhere.
static const Phrase *surviving_target(const Block *block, const Instruction *branch,
                                      GHashTable *routes) {
  for (size_t i = 0; branch->kind != INSTRUCTION_INLINE_ASM && i < branch->count; i++) {
    const Phrase *label = operand_block(&branch->operands[i]);
    if (route_of(routes, label) && block_has_successor(block, label))
      return route_of(routes, label);
  }
  return NULL;
}

// Returns false for a branch that is left with nowhere to go.
static bool reroute_operands(Function *function, Block *block, size_t index, GHashTable *routes) {
  const Instruction *instruction = block_at(block, index);
  if (instruction->kind == INSTRUCTION_PHI || !instruction_find(instruction, OPERAND_BLOCK))
    return true;
  bool branch = block_is_branch(block, index);
  const Phrase *survivor = branch ? surviving_target(block, instruction, routes) : NULL;
  for (size_t i = 0; i < block_at(block, index)->count; i++) {
    const Operand *operand = &block_at(block, index)->operands[i];
    const Phrase *to = operand_block(operand);
    const Phrase *instead = route_of(routes, to);
    if (instead == to || (!instead && !branch))
      continue;
    if (!instead && !survivor)
      return false;
    if (!branch)
      inherit_address(function->arena, function_block(function, to),
                      function_block(function, instead));
    size_t word = phrase_find(operand->value, KIND(TOKEN_BLOCK));
    const Phrase *text = phrase_replace(function->arena, operand->value, (Span){word, word + 1},
                                        (instead ? instead : survivor)->text);
    block_edit(block, index)->operands[i].value = text;
  }
  return true;
}

// A conditional branch cannot be the only way out: make it the default.
static void settle_last_branch(Function *function, Block *block) {
  size_t last = block_last_branch(block);
  if (last == SIZE_MAX || block->falls_to || block_ends_in_barrier(block))
    return;
  block->falls_to = branch_target(block_at(block, last));
  g_autofree bool *doomed = g_new0(bool, block_length(block));
  doomed[last] = true;
  delete_with_edges(function, block, doomed);
}

void reroute_edges(Function *function, Block *from, GHashTable *routes) {
  if (g_hash_table_size(routes) == 0)
    return;
  const Phrase *default_successor = block_default_successor(from);
  reroute_jump_tables(function, from, routes);
  g_autofree bool *doomed = g_new0(bool, block_length(from) + 1);
  g_autoptr(GHashTable) in_doubt = phrase_table_new();
  for (size_t i = 0; i < block_length(from); i++) {
    doomed[i] = !reroute_operands(function, from, i, routes);
    if (doomed[i])
      collect_named_blocks(block_at(from, i), in_doubt);
  }
  delete_instructions(function, from, doomed);
  reroute_successors(from, routes);
  drop_untaken_edges(function, from, in_doubt);
  if (default_successor && !route_of(routes, default_successor))
    settle_last_branch(function, from);
}

void reroute_edge(Function *function, Block *from, const Phrase *to, const Phrase *instead) {
  g_autoptr(GHashTable) routes = phrase_table_new();
  phrase_table_put(routes, to, instead);
  reroute_edges(function, from, routes);
}

void delete_edges_to(Function *function, Block *from, const bool *flags) {
  g_autoptr(GHashTable) routes = phrase_table_new();
  for (size_t i = 0; i < from->successors.count; i++)
    if (flags[successor_block(function, from, i)->position])
      phrase_table_put(routes, block_successor(from, i)->label, NULL);
  reroute_edges(function, from, routes);
}

void set_only_successor(Function *function, Block *block, const Phrase *to) {
  g_autofree bool *doomed = g_new0(bool, block_length(block) + 1);
  size_t first = block_first_terminator(block);
  for (size_t i = 0; i < block_length(block); i++)
    doomed[i] = block_is_branch(block, i) || (i >= first && block_is_terminator(block, i));
  g_autoptr(GHashTable) routes = phrase_table_new();
  for (size_t i = 0; i < block->successors.count; i++) {
    const Phrase *label = block_successor(block, i)->label;
    if (label != to && !block_is_pad(function_block(function, label)))
      phrase_table_put(routes, label, NULL);
  }
  reroute_jump_tables(function, block, routes);
  reroute_successors(block, routes);
  delete_instructions(function, block, doomed);
  block->falls_to = to;
  if (to)
    block_add_successor(block, to);
}

void set_jump_table(Function *function, const Node *blocks, const GPtrArray *entries) {
  g_autoptr(GHashTable) labels = phrase_table_new();
  for (size_t i = 0; i < node_count(blocks); i++)
    phrase_set_add(labels, blocks->children[i]->value);
  function->fields = node_replace(function->arena, function->fields, blocks,
                                  node_with_children(function->arena, blocks, entries));
  for (size_t i = 0; i < function_length(function); i++)
    if (block_uses_jump_table(function_at(function, i), blocks))
      drop_untaken_edges(function, function_at(function, i), labels);
}
