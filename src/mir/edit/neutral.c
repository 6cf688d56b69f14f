#include "mir/edit/neutral.h"

#include "mir/model/flow.h"
#include "mir/model/target.h"

static const char *const NO_ASSEMBLY = "&\"\"";
static const char *const HAS_SIDE_EFFECTS = "1";

static size_t count_explicit(const Instruction *instruction) {
  size_t count = 0;
  while (count < instruction->count && instruction->operands[count].kind < OPERAND_ATTRIBUTE &&
         !(instruction->operands[count].flags & REGISTER_IMPLICIT))
    count++;
  return count;
}

// Its implicit operands can all be left out, and its explicit ones can be copied anywhere.
static bool is_plain_nop(const Instruction *instruction) {
  if (!instruction_is_nop(instruction))
    return false;
  for (size_t i = 0; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    bool declared = operand_is_physical(operand) && register_is_special(operand->value);
    if (operand->kind == OPERAND_REGISTER && (declared || !(operand->flags & REGISTER_IMPLICIT)))
      return false;
  }
  return true;
}

Instruction *neutral_new(const Function *function) {
  bool has_assembly = false;
  FOR_EACH_INSTRUCTION (function, block, i) {
    const Instruction *other = block_at(block, i);
    if (is_plain_nop(other))
      return instruction_new(other->opcode, other->operands, count_explicit(other), 0);
    has_assembly |= other->kind == INSTRUCTION_INLINE_ASM && !instruction_is_neutral(other);
  }
  Arena *arena = function->arena;
  if (has_assembly)
    return instruction_new(intern(arena, "KILL"), NULL, 0, 0);
  const Operand operands[] = {
      {.kind = OPERAND_OTHER, .value = intern(arena, NO_ASSEMBLY)},
      {.kind = OPERAND_IMMEDIATE, .value = intern(arena, HAS_SIDE_EFFECTS)}};
  return instruction_new(intern(arena, "INLINEASM"), operands, G_N_ELEMENTS(operands), 0);
}

bool instruction_is_neutral(const Instruction *instruction) {
  if (phrase_is(instruction->opcode, "KILL"))
    return count_explicit(instruction) == 0;
  if (instruction->kind != INSTRUCTION_INLINE_ASM)
    return instruction->def_count == 0 && is_plain_nop(instruction);
  return count_explicit(instruction) == 2 && phrase_is(instruction->operands[0].value, NO_ASSEMBLY);
}

bool instruction_is_carrier(const Instruction *instruction) {
  return instruction_is_neutral(instruction) || instruction_is_return(instruction);
}

Instruction *return_in_place_of_last(const Function *function, const Block *block) {
  const Instruction *last = block_last_instruction(block);
  if (block->successors.count > 0 || !last || last != block_at(block, block_length(block) - 1) ||
      last->bundled || last->kind != INSTRUCTION_INLINE_ASM || !instruction_is_neutral(last))
    return NULL;
  g_autoptr(GArray) reads = g_array_new(false, false, sizeof(Operand));
  for (size_t i = 0; i < last->count; i++) {
    if (operand_is_def(&last->operands[i]))
      return NULL;
    if (operand_is_use(&last->operands[i]))
      g_array_append_val(reads, last->operands[i]);
  }
  g_autoptr(Instruction) plain = reads->len > 0 ? return_new(function) : NULL;
  return plain ? instruction_with_more_operands(plain, reads) : NULL;
}

Operand as_implicit(Operand operand) {
  operand.flags = (operand.flags & (REGISTER_DEF | REGISTER_UNDEF)) | REGISTER_IMPLICIT;
  operand.tied = 0;
  return operand;
}
