#include "mir/model/flow.h"

bool block_is_terminator(const Block *block, size_t index) {
  return block_is_branch(block, index) || instruction_is_terminator(block_at(block, index));
}

// Whether nothing but branches can follow the instruction in its block.
static bool is_among_last(const Block *block, size_t index) {
  for (size_t i = index + 1; i < block_length(block); i++) {
    const Instruction *later = block_at(block, i);
    if (later->kind == INSTRUCTION_DEBUG)
      continue;
    if (instruction_find(later, OPERAND_BLOCK)
            ? instruction_leaves_funclet(later)
            : !instruction_is_terminator(later) || instruction_is_barrier(later))
      return false;
  }
  return true;
}

bool block_is_branch(const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  if (instruction->kind == INSTRUCTION_PHI || !instruction_find(instruction, OPERAND_BLOCK) ||
      instruction_only_names_block(instruction))
    return false;
  // An instruction that names a block and has a result may be a loop's counting branch, or may load
  // the block's address. It is taken for the load if an ordinary instruction follows it.
  if (instruction->def_count > 0 && !is_among_last(block, index))
    return false;
  for (size_t i = 0; i < instruction->count; i++)
    if (instruction->operands[i].kind == OPERAND_BLOCK &&
        block_has_successor(block, operand_block(&instruction->operands[i])))
      return true;
  return false;
}

bool block_branches_to(const Block *block, const Phrase *label) {
  for (size_t i = block_length(block); i-- > 0;)
    for (size_t j = 0; j < block_at(block, i)->count; j++)
      if (operand_block(&block_at(block, i)->operands[j]) == label && block_is_branch(block, i))
        return true;
  return false;
}

size_t bundle_head(const Block *block, size_t index) {
  while (index > 0 && index < block_length(block) && block_at(block, index)->bundled)
    index--;
  return index;
}

bool is_in_bundle(const Block *block, size_t index) {
  return block_at(block, index)->bundled ||
         (index + 1 < block_length(block) && block_at(block, index + 1)->bundled);
}

size_t block_place_before(const Block *block, size_t index) {
  return bundle_head(block, MIN(index, block_first_terminator(block)));
}

const Instruction *block_last_instruction(const Block *block) {
  for (size_t i = block_length(block); i-- > 0;)
    if (block_at(block, i)->kind != INSTRUCTION_DEBUG)
      return block_at(block, i);
  return NULL;
}

const Instruction *block_funclet_return(const Block *block) {
  const Instruction *last = block_last_instruction(block);
  return last && instruction_leaves_funclet(last) ? last : NULL;
}

size_t block_first_terminator(const Block *block) {
  size_t first = block_length(block);
  for (size_t i = first; i-- > 0;) {
    const Instruction *instruction = block_at(block, i);
    if (block_is_terminator(block, i))
      first = i = bundle_head(block, i);
    else if (instruction->kind != INSTRUCTION_DEBUG && !instruction->bundled)
      break;
  }
  return first;
}

bool block_ends_in_barrier(const Block *block) {
  for (size_t i = block_length(block); i-- > 0;) {
    const Instruction *instruction = block_at(block, i);
    if (instruction_is_barrier(instruction))
      return true;
    if (instruction->kind != INSTRUCTION_DEBUG && !instruction->bundled)
      break;
  }
  return false;
}

// Adds to `labels` if it is new to `seen`.
static void add_label(GPtrArray *labels, GHashTable *seen, const Phrase *label) {
  if (label && phrase_set_add(seen, label))
    g_ptr_array_add(labels, (void *)label);
}

// The labels in order. They are added to the empty set `seen` too.
static GPtrArray *infer_successors(const Function *function, const Block *block, GHashTable *seen) {
  GPtrArray *labels = g_ptr_array_new();
  for (size_t i = 0; i < block_length(block); i++) {
    const Instruction *instruction = block_at(block, i);
    // llc does not look inside bundles.
    if (instruction->kind == INSTRUCTION_PHI || instruction->bundled)
      continue;
    for (size_t j = 0; j < instruction->count; j++)
      add_label(labels, seen, operand_block(&instruction->operands[j]));
  }
  const Block *next = function_next(function, block);
  if (next && !block_ends_in_barrier(block))
    add_label(labels, seen, next->label);
  return labels;
}

void block_infer_successors(const Function *function, Block *block) {
  g_autoptr(GHashTable) seen = phrase_table_new();
  g_autoptr(GPtrArray) labels = infer_successors(function, block, seen);
  block_clear_successors(block);
  for (size_t i = 0; i < labels->len; i++)
    block_append_successor(block, (Successor){.label = labels->pdata[i]});
}

bool block_successors_are_inferred(const Function *function, const Block *block) {
  g_autoptr(GHashTable) unlisted = phrase_table_new();
  g_autoptr(GPtrArray) labels = infer_successors(function, block, unlisted);
  for (size_t i = 0; i < block->successors.count; i++)
    g_hash_table_remove(unlisted, block_successor(block, i)->label);
  return labels->len == block->successors.count && g_hash_table_size(unlisted) == 0;
}

bool block_goes_only_to(const Function *function, const Block *block, const Phrase *label) {
  for (size_t i = 0; i < block->successors.count; i++) {
    const Block *successor = successor_block(function, block, i);
    if (successor->label != label && !block_is_pad(successor))
      return false;
  }
  return true;
}

void block_find_fall_through(const Function *function, Block *block) {
  const Block *next = function_next(function, block);
  bool falls = next && block_has_successor(block, next->label) && !block_is_pad(next) &&
               !block_ends_in_barrier(block);
  block->falls_to = falls ? next->label : NULL;
}

size_t block_last_branch(const Block *block) {
  for (size_t first = block_first_terminator(block), end = block_length(block); end > first;)
    if (block_is_branch(block, --end))
      return end;
  return SIZE_MAX;
}

const Phrase *branch_target(const Instruction *branch) {
  return operand_block(instruction_find(branch, OPERAND_BLOCK));
}

const Phrase *block_default_successor(const Block *block) {
  if (block->falls_to)
    return block->falls_to;
  size_t last = block_last_branch(block);
  bool jumps = last != SIZE_MAX && instruction_is_jump(block_at(block, last));
  return jumps ? branch_target(block_at(block, last)) : NULL;
}
