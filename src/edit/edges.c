#include "edit/edges.h"

#include "edit/instructions.h"
#include "edit/jump_tables.h"
#include "mir/flow.h"

static bool names_block(const Instruction *instruction, const Phrase *label) {
  for (size_t i = 0; instruction->kind != INSTRUCTION_PHI && i < instruction->count; i++)
    if (operand_block(&instruction->operands[i]) == label)
      return true;
  return false;
}

static bool is_taken(const Function *function, const Block *from, const Phrase *to) {
  return from->falls_to == to || block_is_pad(function_block(function, to)) ||
         block_branches_to(from, to) || jump_table_to(function, from, to);
}

bool edge_can_be_redirected(const Function *function, const Block *from, const Phrase *to) {
  for (size_t i = 0; i < block_length(from); i++)
    if (block_at(from, i)->kind == INSTRUCTION_INLINE_ASM && names_block(block_at(from, i), to))
      return false;
  return is_taken(function, from, to);
}

static void remove_successor(Block *block, const Phrase *label) {
  for (unsigned i = block->successors.count; i-- > 0;)
    if (block_successor(block, i)->label == label)
      block_remove_successor(block, i);
  // A lone edge is certain, and its share of the old total may have been zero.
  if (block->successors.count == 1)
    block_edit_successor(block, 0)->probability = NULL;
  if (block->falls_to == label)
    block->falls_to = NULL;
}

static void retarget_operands(Arena *arena, Block *block, size_t index, const Phrase *to,
                              const Phrase *instead) {
  Instruction *instruction = block_edit(block, index);
  for (size_t i = 0; i < instruction->count; i++) {
    Operand *operand = &instruction->operands[i];
    if (operand_block(operand) == to) {
      size_t word = phrase_find(operand->value, KIND(TOKEN_BLOCK));
      operand->value = phrase_replace(arena, operand->value, (Span){word, word + 1}, instead->text);
    }
  }
}

// The target of a CATCHRET has its address taken, and so must any block that stands in for it.
static void inherit_address(Arena *arena, const Block *old, Block *heir) {
  static const char *const ATTRIBUTE = "machine-block-address-taken";
  if (block_has_attribute(old, ATTRIBUTE) && !block_has_attribute(heir, ATTRIBUTE))
    heir->attributes = heir->attributes
                           ? intern_printf(arena, "%s, %s", heir->attributes->text, ATTRIBUTE)
                           : intern(arena, ATTRIBUTE);
}

void redirect_edge(Function *function, Block *from, const Phrase *to, const Phrase *instead) {
  if (to == instead)
    return;
  bool known = block_has_successor(from, instead);
  block_add_successor(from, instead);
  retarget_jump_tables(function, from, to, instead);
  for (size_t i = 0; i < block_length(from); i++) {
    if (!names_block(block_at(from, i), to))
      continue;
    if (!block_is_branch(from, i))
      inherit_address(function->arena, function_block(function, to),
                      function_block(function, instead));
    retarget_operands(function->arena, from, i, to, instead);
  }
  if (from->falls_to == to)
    from->falls_to = instead;
  if (!known) {
    // The new edge takes the old one's place and probability.
    block_remove_successor(from, from->successors.count - 1);
    for (size_t i = from->successors.count; i-- > 0;)
      if (block_successor(from, i)->label == to && !block_has_successor(from, instead))
        block_edit_successor(from, i)->label = instead;
  }
  remove_successor(from, to);
}

void drop_edge_if_untaken(Function *function, Block *block, const Phrase *to) {
  if (!is_taken(function, block, to))
    remove_successor(block, to);
}

void delete_with_edges(Function *function, Block *block, size_t index) {
  const Instruction *instruction = instruction_ref(block_at(block, index));
  bool branch = block_is_branch(block, index);
  delete_instruction(function, block, index);
  for (size_t i = 0; branch && i < instruction->count; i++)
    if (instruction->operands[i].kind == OPERAND_BLOCK)
      drop_edge_if_untaken(function, block, operand_block(&instruction->operands[i]));
  instruction_unref(instruction);
}

// Another block that a many-way branch such as BR_TABLE goes to, or NULL.
static const Phrase *other_target(const Block *block, size_t index, const Phrase *to) {
  const Instruction *branch = block_at(block, index);
  for (size_t i = 0; branch->kind != INSTRUCTION_INLINE_ASM && i < branch->count; i++) {
    const Phrase *label = operand_block(&branch->operands[i]);
    if (label && label != to && block_has_successor(block, label))
      return label;
  }
  return NULL;
}

// A conditional branch cannot be the only way out: make it the default.
static void settle_last_branch(Function *function, Block *block) {
  size_t last = block_last_branch(block);
  if (last == SIZE_MAX || block->falls_to || block_ends_in_barrier(block))
    return;
  block->falls_to = branch_target(block_at(block, last));
  delete_with_edges(function, block, last);
}

void delete_edge(Function *function, Block *from, const Phrase *to) {
  bool was_default = block_default_successor(from) == to;
  retarget_jump_tables(function, from, to, NULL);
  for (size_t i = block_length(from); i-- > 0;) {
    if (i >= block_length(from) || !names_block(block_at(from, i), to) || !block_is_branch(from, i))
      continue;
    const Phrase *other = other_target(from, i, to);
    if (other)
      retarget_operands(function->arena, from, i, to, other);
    else
      delete_with_edges(function, from, i);
  }
  remove_successor(from, to);
  if (was_default)
    settle_last_branch(function, from);
}

void set_only_successor(Function *function, Block *block, const Phrase *to) {
  g_autofree bool *doomed = g_new0(bool, block_length(block) + 1);
  size_t first = block_first_terminator(block);
  for (size_t i = 0; i < block_length(block); i++)
    doomed[i] = block_is_branch(block, i) || (i >= first && block_is_terminator(block, i));
  for (size_t i = block->successors.count; i-- > 0;) {
    const Phrase *label = i < block->successors.count ? block_successor(block, i)->label : to;
    if (label != to && !block_is_pad(function_block(function, label))) {
      retarget_jump_tables(function, block, label, NULL);
      remove_successor(block, label);
    }
  }
  delete_instructions(function, block, doomed);
  block->falls_to = to;
  if (to)
    block_add_successor(block, to);
}

void set_jump_table(Function *function, const Node *blocks, const GPtrArray *entries) {
  function->fields = node_replace(function->arena, function->fields, blocks,
                                  node_with_children(function->arena, blocks, entries));
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    if (block_uses_jump_table(block, blocks))
      for (size_t j = 0; j < node_count(blocks); j++)
        drop_edge_if_untaken(function, block, blocks->children[j]->value);
  }
}
