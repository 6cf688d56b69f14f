#include "mir/edit/neutral.h"

#include "mir/analysis/def_use.h"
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

bool read_dead_values(Function *function) {
  g_autoptr(DefUse) def_use = def_use_new(function);
  Instruction *neutral = neutral_new(function);
  bool any = false;
  for (size_t i = 0; i < def_use->count; i++) {
    const Register *reg = &def_use->registers[i];
    if (!reg->type || !reg->def || reg->use_count > 0)
      continue;
    g_autoptr(GArray) reads = g_array_new(false, false, sizeof(Operand));
    g_array_append_vals(reads, &(Operand){.flags = REGISTER_IMPLICIT, .value = reg->name}, 1);
    Block *home = reg->def->block;
    block_insert(home, block_first_terminator(home),
                 instruction_with_more_operands(neutral, reads));
    any = true;
  }
  instruction_unref(neutral);
  return any;
}

Operand as_implicit(Operand operand) {
  operand.flags = (operand.flags & (REGISTER_DEF | REGISTER_UNDEF)) | REGISTER_IMPLICIT;
  operand.tied = 0;
  return operand;
}
