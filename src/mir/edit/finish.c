#include "mir/edit/finish.h"

#include "mir/analysis/def_use.h"
#include "mir/edit/neutral.h"
#include "mir/model/flow.h"

bool add_returns(Function *function) {
  bool any = false;
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    if (block->successors.count > 0 || block_first_terminator(block) < block_length(block))
      continue;
    Instruction *reader = return_in_place_of_last(function, block);
    Instruction *plain = reader ? NULL : return_new(function);
    if (reader)
      block_replace(block, block_length(block) - 1, reader);
    else if (plain)
      block_insert(block, block_length(block), plain);
    any |= reader || plain;
  }
  return any;
}

// Whether a physical register still holds the result of this instruction, unread, when the function
// ends.
static bool is_left_unread(const Block *block, size_t index, const Phrase *name) {
  for (size_t i = index + 1; i < block_length(block); i++)
    for (size_t j = 0; j < block_at(block, i)->count; j++) {
      const Operand *operand = &block_at(block, i)->operands[j];
      if (operand->kind == OPERAND_REGISTER_MASK || operand_may_alias(operand, name))
        return false;
    }
  return block->successors.count == 0;
}

// An array of Operand: an implicit read of each result in the block that nothing reads.
static GArray *reads_of_dead_values(const DefUse *def_use, const Block *block) {
  GArray *reads = g_array_new(false, false, sizeof(Operand));
  for (size_t i = 0; i < block_first_terminator(block); i++)
    for (size_t j = 0; j < block_at(block, i)->def_count; j++) {
      const Operand *result = &block_at(block, i)->operands[j];
      const Register *reg =
          operand_is_virtual(result) ? def_use_find(def_use, result->value) : NULL;
      bool is_dead = reg ? reg->use_count == 0 && reg->def_count == 1
                         : operand_is_physical(result) && is_left_unread(block, i, result->value);
      if (is_dead && !(result->flags & REGISTER_DEAD))
        g_array_append_vals(reads, &(Operand){.flags = REGISTER_IMPLICIT, .value = result->value},
                            1);
    }
  return reads;
}

bool read_dead_values(Function *function) {
  g_autoptr(DefUse) def_use = def_use_new(function);
  g_autoptr(Instruction) neutral = neutral_new(function);
  bool any = false;
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    g_autoptr(GArray) reads = reads_of_dead_values(def_use, block);
    size_t end = block_first_terminator(block);
    if (reads->len == 0)
      continue;
    if (end < block_length(block) && instruction_is_return(block_at(block, end)))
      block_replace(block, end, instruction_with_more_operands(block_at(block, end), reads));
    else
      block_insert(block, end, instruction_with_more_operands(neutral, reads));
    any = true;
  }
  return any;
}
