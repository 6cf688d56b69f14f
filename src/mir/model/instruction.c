#include "mir/model/instruction.h"

#include <string.h>

const char *const REGISTER_FLAG_NAMES[REGISTER_FLAG_COUNT] = {
    "implicit", "def",           "internal",  "dead",     "killed",
    "undef",    "early-clobber", "renamable", "debug-use"};

static InstructionKind classify(const Phrase *opcode) {
  static const char *const OPCODES[] = {
      [INSTRUCTION_PHI] = "PHI G_PHI",
      [INSTRUCTION_COPY] = "COPY",
      [INSTRUCTION_IMPLICIT_DEF] = "IMPLICIT_DEF G_IMPLICIT_DEF",
      [INSTRUCTION_BUNDLE] = "BUNDLE",
      [INSTRUCTION_INLINE_ASM] = "INLINEASM INLINEASM_BR",
      [INSTRUCTION_EH_LABEL] = "EH_LABEL",
  };
  for (size_t kind = INSTRUCTION_PHI; kind < G_N_ELEMENTS(OPCODES); kind++)
    if (phrase_in(opcode, OPCODES[kind]))
      return (InstructionKind)kind;
  if (strstr(opcode->text, "ADJCALLSTACK") || g_str_has_prefix(opcode->text, "Callseq_"))
    return INSTRUCTION_CALL_FRAME;
  return g_str_has_prefix(opcode->text, "DBG_") ? INSTRUCTION_DEBUG : INSTRUCTION_OTHER;
}

Instruction *instruction_new(const Phrase *opcode, const Operand *operands, size_t count,
                             size_t def_count) {
  Instruction *instruction = g_malloc0(sizeof(Instruction) + count * sizeof(Operand));
  g_ref_count_init(&instruction->references);
  instruction->kind = classify(opcode);
  instruction->opcode = opcode;
  instruction->count = (uint32_t)count;
  instruction->def_count = (uint32_t)def_count;
  for (size_t i = 0; i < count; i++)
    instruction->operands[i] = operands[i];
  return instruction;
}

static size_t size_of(const Instruction *instruction) {
  return sizeof(Instruction) + instruction->count * sizeof(Operand);
}

Instruction *instruction_copy(const Instruction *instruction) {
  Instruction *copy = g_memdup2(instruction, size_of(instruction));
  g_ref_count_init(&copy->references);
  return copy;
}

const Instruction *instruction_move_to_arena(Arena *arena, const Instruction *instruction) {
  Instruction *copy = arena_copy(arena, instruction, size_of(instruction));
  g_ref_count_init(&copy->references); // the arena's
  instruction_unref(instruction);
  return instruction_ref(copy);
}

Instruction *instruction_with_operands(const Instruction *instruction, const GArray *operands) {
  Instruction *copy = instruction_new(instruction->opcode, (const void *)operands->data,
                                      operands->len, instruction->def_count);
  *copy = *instruction;
  g_ref_count_init(&copy->references);
  copy->count = operands->len;
  return copy;
}

static const Phrase *import(Arena *arena, const Phrase *phrase) {
  return phrase ? intern(arena, phrase->text) : NULL;
}

Instruction *instruction_import(Arena *arena, const Instruction *instruction) {
  Instruction *copy = instruction_new(import(arena, instruction->opcode), instruction->operands,
                                      instruction->count, instruction->def_count);
  copy->shown = instruction->shown;
  for (Operand *operand = copy->operands; operand < copy->operands + copy->count; operand++) {
    operand->value = import(arena, operand->value);
    operand->subregister = import(arena, operand->subregister);
    operand->register_class = import(arena, operand->register_class);
    operand->type = import(arena, operand->type);
  }
  return copy;
}

size_t instruction_end_of_operands(const Instruction *instruction) {
  size_t end = 0;
  while (end < instruction->count && instruction->operands[end].kind < OPERAND_ATTRIBUTE)
    end++;
  return end;
}

Instruction *instruction_with_more_operands(const Instruction *instruction, const GArray *more) {
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
  g_array_append_vals(operands, instruction->operands, instruction->count);
  g_array_insert_vals(operands, (unsigned)instruction_end_of_operands(instruction), more->data,
                      more->len);
  return instruction_with_operands(instruction, operands);
}

Instruction *instruction_with_one_more(const Instruction *instruction, Operand more) {
  g_autoptr(GArray) alone = g_array_new(false, false, sizeof(Operand));
  return instruction_with_more_operands(instruction, g_array_append_val(alone, more));
}

const Instruction *instruction_ref(const Instruction *instruction) {
  g_ref_count_inc((grefcount *)&instruction->references);
  return instruction;
}

void instruction_unref(const Instruction *instruction) {
  if (instruction && g_ref_count_dec((grefcount *)&instruction->references))
    g_free((void *)instruction);
}

void instruction_remove_operands(Instruction *instruction, const bool *removed) {
  g_autofree uint16_t *new_tie = g_new0(uint16_t, instruction->count + 1);
  size_t count = instruction->count;
  size_t def_count = instruction->def_count;
  instruction->count = 0;
  for (size_t i = 0; i < count; i++) {
    if (removed[i]) {
      instruction->def_count -= i < def_count;
      continue;
    }
    instruction->operands[instruction->count++] = instruction->operands[i];
    new_tie[i + 1] = (uint16_t)instruction->count;
  }
  for (size_t i = 0; i < instruction->count; i++)
    if (instruction->operands[i].tied <= count)
      instruction->operands[i].tied = new_tie[instruction->operands[i].tied];
}

void instruction_remove_operand(Instruction *instruction, size_t index) {
  g_autofree bool *removed = g_new0(bool, instruction->count);
  removed[index] = true;
  instruction_remove_operands(instruction, removed);
}

const Operand *instruction_find(const Instruction *instruction, OperandKind kind) {
  for (size_t i = 0; i < instruction->count; i++)
    if (instruction->operands[i].kind == kind)
      return &instruction->operands[i];
  return NULL;
}

bool instruction_mentions(const Instruction *instruction, TokenKinds kinds) {
  for (size_t i = 0; i < instruction->count; i++)
    if (instruction->operands[i].value->kinds & kinds)
      return true;
  return false;
}

const Phrase *operand_block(const Operand *operand) {
  return operand->kind == OPERAND_BLOCK ? phrase_first(operand->value, TOKEN_BLOCK) : NULL;
}
