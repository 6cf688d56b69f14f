#include "mir/flow.h"

#include <string.h>

// The opcodes after which control does not go on, whatever their operands: whole names, and parts.
static const char *const BARRIERS =
    "RET RET16 RET32 RET64 RETQ RETL RETAA RETAB ret ERET IRET32 IRET64 LRET32 LRET64 MRET SRET "
    "PseudoRET CATCHRET CLEANUPRET THROW RETHROW THROW_REF UNREACHABLE END_FUNCTION PS_jmpret "
    "J2_jumpr L4_return BLR8 BCTR BCTR8 G_BRJT BX tBX MOVPCLR tTBB_JT tTBH_JT t2TBB_JT t2TBH_JT "
    "CallJG CallBR";
static const char *const BARRIER_PREFIXES[] = {
    "RET_",         "RETI",        "Ret",       "TAILB",
    "TAILCALL",     "PseudoTAIL",  "JMP32r",    "JMP32m",
    "JMP64r",       "JMP64m",      "S_ENDPGM",  "S_SETPC_B64",
    "SI_CS_CHAIN",  "PS_tailcall", "BR_TABLE_", "PseudoIndirectBranch",
    "PseudoReturn", NULL};
static const char *const BARRIER_INFIXES[] = {"RETURN", "TAILJMP", "BRIND", "BR_JT", NULL};

// ARM writes "always" as the operands "14, $noreg".
static bool is_always(const Instruction *instruction, size_t index) {
  return index + 1 < instruction->count && phrase_is(instruction->operands[index].value, "14") &&
         phrase_is(instruction->operands[index + 1].value, "$noreg");
}

bool instruction_is_jump(const Instruction *instruction) {
  if (instruction->count == 0 || instruction->operands[0].kind != OPERAND_BLOCK ||
      phrase_in(instruction->opcode, "RETHROW CLEANUPRET SI_BR_UNDEF SI_MASK_BRANCH"))
    return false;
  for (size_t i = is_always(instruction, 1) ? 3 : 1; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    bool stack = phrase_is(operand->value, "$value_stack");
    if (operand->kind < OPERAND_ATTRIBUTE && !operand_is_def(operand) && !stack)
      return false;
  }
  return true;
}

bool instruction_is_call(const Instruction *instruction) {
  return instruction_find(instruction, OPERAND_REGISTER_MASK) ||
         g_str_has_prefix(instruction->opcode->text, "CALL");
}

static bool is_predicated(const Instruction *instruction) {
  for (size_t i = 1; i < instruction->count; i++)
    if (phrase_is(instruction->operands[i].value, "$cpsr") &&
        instruction->operands[i - 1].kind == OPERAND_IMMEDIATE &&
        !(instruction->operands[i].flags & REGISTER_IMPLICIT))
      return true;
  return false;
}

// A barrier but for its predicate, if it has one.
static bool leaves(const Instruction *instruction) {
  if (instruction->kind != INSTRUCTION_OTHER)
    return false;
  if (instruction_is_jump(instruction))
    return true;
  // BLR returns on PowerPC and calls on AArch64.
  if (phrase_in(instruction->opcode, "BR BLR JR"))
    return !instruction_is_call(instruction);
  const char *opcode = instruction->opcode->text;
  for (const char *const *prefix = BARRIER_PREFIXES; *prefix; prefix++)
    if (*opcode == **prefix && g_str_has_prefix(opcode, *prefix))
      return true;
  for (const char *const *infix = BARRIER_INFIXES; *infix; infix++)
    if (strstr(opcode, *infix))
      return true;
  return g_str_has_suffix(opcode, "_RET") || phrase_in(instruction->opcode, BARRIERS);
}

bool instruction_is_barrier(const Instruction *instruction) {
  return leaves(instruction) && !is_predicated(instruction);
}

bool block_is_terminator(const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  return block_is_branch(block, index) || leaves(instruction) ||
         g_str_has_suffix(instruction->opcode->text, "_term");
}

bool block_is_branch(const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  if (instruction->kind == INSTRUCTION_PHI || !instruction_find(instruction, OPERAND_BLOCK))
    return false;
  // Address loads have a result; of branches, only a few loop and mask instructions do.
  const char *opcode = instruction->opcode->text;
  if (instruction->def_count > 0 && !g_str_has_prefix(opcode, "SI_") && !strstr(opcode, "Loop") &&
      !g_str_has_prefix(opcode, "BR"))
    return false;
  if (g_str_has_prefix(opcode, "J2_loop") || phrase_in(instruction->opcode, "RETHROW CLEANUPRET"))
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

// The index of the instruction that heads the bundle which `index` is in.
static size_t bundle_head(const Block *block, size_t index) {
  while (index > 0 && block_at(block, index)->bundled)
    index--;
  return index;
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

GPtrArray *block_infer_successors(const Function *function, const Block *block) {
  GPtrArray *labels = g_ptr_array_new();
  for (size_t i = 0; i < block_length(block); i++) {
    const Instruction *instruction = block_at(block, i);
    // llc does not look inside bundles.
    if (instruction->kind == INSTRUCTION_PHI || instruction->bundled)
      continue;
    for (size_t j = 0; j < instruction->count; j++) {
      const Phrase *label = operand_block(&instruction->operands[j]);
      if (label && !g_ptr_array_find(labels, label, NULL))
        g_ptr_array_add(labels, (void *)label);
    }
  }
  const Block *next = function_next(function, block);
  if (next && !g_ptr_array_find(labels, next->label, NULL) && !block_ends_in_barrier(block))
    g_ptr_array_add(labels, (void *)next->label);
  return labels;
}

bool block_successors_are_inferred(const Function *function, const Block *block) {
  g_autoptr(GPtrArray) labels = block_infer_successors(function, block);
  for (size_t i = 0; i < labels->len; i++)
    if (!block_has_successor(block, labels->pdata[i]))
      return false;
  return labels->len == block->successors.count;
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
