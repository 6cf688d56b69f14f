// Passes whose items are whole instructions. None of them changes the control-flow graph.
#include "mir/edit/instructions.h"
#include "mir/edit/virtual_registers.h"
#include "mir/model/flow.h"
#include "mir/passes/passes.h"

// Whether the block still reaches all its successors without this instruction.
static bool is_dispensable(const Function *function, const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  const Block *next = function_next(function, block);
  const Phrase *following = next && !block_is_pad(next) ? next->label : NULL;
  if (instruction_is_jump(instruction) && block_is_branch(block, index))
    return operand_block(&instruction->operands[0]) == following;
  if (index + 1 == block_length(block) && instruction_is_barrier(instruction))
    return block_goes_only_to(function, block, following);
  if (!block_is_branch(block, index))
    return true;
  for (size_t i = 0; i < instruction->count; i++)
    if (instruction->operands[i].kind == OPERAND_BLOCK &&
        operand_block(&instruction->operands[i]) != block_default_successor(block))
      return false;
  return true;
}

// The repair would only put such a definition back.
static bool is_needed_placeholder(const DefUse *def_use, const Instruction *instruction) {
  if (instruction->kind != INSTRUCTION_IMPLICIT_DEF || instruction->count == 0)
    return false;
  const Register *reg = def_use_find(def_use, instruction->operands[0].value);
  return reg && reg->type && reg->use_count > 0;
}

void reduce_instructions(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(DefUse) def_use = def_use_new(function);
  for (size_t i = 0; i < function_length(function); i++) {
    Block *block = function_at(function, i);
    g_autofree size_t *partners = find_partners(block);
    g_autofree bool *doomed = g_new0(bool, block_length(block) + 1);
    for (size_t j = 0; j < block_length(block); j++) {
      const Instruction *instruction = block_at(block, j);
      bool heads_bundle = instruction->kind == INSTRUCTION_BUNDLE && is_in_bundle(block, j);
      if (partners[j] < j)
        doomed[j] = doomed[partners[j]];
      else if (!heads_bundle && is_dispensable(function, block, j) &&
               !is_needed_placeholder(def_use, instruction))
        doomed[j] = choose(edit);
    }
    delete_instructions(function, block, doomed);
  }
}

// For a generic register, deleting the definition comes to the same.
static bool has_live_result(const DefUse *def_use, const Instruction *instruction) {
  for (size_t i = 0; i < instruction->def_count; i++) {
    const Register *reg = def_use_find(def_use, instruction->operands[i].value);
    if (reg ? reg->use_count > 0 && !reg->type : !(instruction->operands[i].flags & REGISTER_DEAD))
      return true;
  }
  return false;
}

static void add_implicit_defs(const Function *function, const DefUse *def_use,
                              const Instruction *instruction, GArray *insertions) {
  for (size_t i = 0; i < instruction->def_count; i++) {
    const Operand *def = &instruction->operands[i];
    const Register *reg = def_use_find(def_use, def->value);
    if (reg ? reg->use_count > 0 : operand_is_physical(def) && !(def->flags & REGISTER_DEAD))
      g_array_append_vals(insertions, &(Insertion){0, implicit_def_new(function, *def, reg)}, 1);
  }
}

static void replace_by_implicit_defs(Edit *edit, const DefUse *def_use, Block *block) {
  g_autoptr(GArray) insertions = g_array_new(false, false, sizeof(Insertion));
  g_autoptr(GArray) doomed =
      g_array_new(false, true, sizeof(bool)); // by index after the insertions
  size_t placed = 0;
  for (size_t i = 0, end = block_first_terminator(block); i < end; i++) {
    const Instruction *instruction = block_at(block, i);
    const Instruction *next = i + 1 < block_length(block) ? block_at(block, i + 1) : NULL;
    if (instruction->kind != INSTRUCTION_IMPLICIT_DEF && !is_in_bundle(block, i) &&
        has_live_result(def_use, instruction) && choose(edit)) {
      g_array_set_size(doomed, (unsigned)(i + placed + 1));
      g_array_index(doomed, bool, i + placed) = true;
      add_implicit_defs(edit->function, def_use, instruction, insertions);
    }
    // Nothing may stand between PHIs.
    while (placed < insertions->len && !(next && i + 1 < end && next->kind == INSTRUCTION_PHI))
      g_array_index(insertions, Insertion, placed++).index = i + 1;
  }
  block_insert_all(block, insertions);
  g_array_set_size(doomed, (unsigned)block_length(block) + 1);
  delete_instructions(edit->function, block, (const bool *)doomed->data);
}

void reduce_to_implicit_defs(Edit *edit) {
  g_autoptr(DefUse) def_use = def_use_new(edit->function);
  for (size_t i = 0; i < function_length(edit->function); i++)
    replace_by_implicit_defs(edit, def_use, function_at(edit->function, i));
}

void reduce_bundles(Edit *edit) {
  for (size_t i = 0; i < function_length(edit->function); i++) {
    Block *block = function_at(edit->function, i);
    g_autofree bool *heads = g_new0(bool, block_length(block) + 1);
    bool dissolving = false;
    for (size_t j = 0; j < block_length(block); j++) {
      if (!block_at(block, j)->bundled) {
        dissolving = is_in_bundle(block, j) && choose(edit);
        heads[j] = dissolving && block_at(block, j)->kind == INSTRUCTION_BUNDLE;
      } else if (dissolving) {
        Instruction *member = block_edit(block, j);
        member->bundled = false;
        for (size_t k = 0; k < member->count; k++)
          operand_clear_flags(&member->operands[k], REGISTER_INTERNAL);
      }
    }
    block_remove(block, heads);
  }
}
