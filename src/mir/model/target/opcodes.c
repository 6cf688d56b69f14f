// Guesses from the names of opcodes. For barriers, what the input has shown comes first.
#include "mir/model/target.h"

#include <string.h>

// The opcodes after which control does not go on, whatever their operands: whole names, and parts.
static const char *const BARRIERS =
    "RET RET16 RET32 RET64 RETQ RETL RETAA RETAB ret ERET IRET32 IRET64 LRET32 LRET64 MRET SRET "
    "PseudoRET CATCHRET CLEANUPRET THROW RETHROW THROW_REF UNREACHABLE END_FUNCTION PS_jmpret "
    "J2_jumpr L4_return BLR8 BCTR BCTR8 G_BRJT BX tBX MOVPCLR tTBB_JT tTBH_JT t2TBB_JT t2TBH_JT "
    "CallJG CallBR";
static const char *const BARRIER_PREFIXES =
    "RET_ RETI Ret TAILB TAILCALL PseudoTAIL JMP32r JMP32m JMP64r JMP64m S_ENDPGM S_SETPC_B64 "
    "SI_CS_CHAIN PS_tailcall BR_TABLE_ PseudoIndirectBranch PseudoReturn";
static const char *const BARRIER_INFIXES[] = {"RETURN", "TAILJMP", "BRIND", "BR_JT", NULL};

// ARM writes "always" as the operands "14, $noreg".
static bool is_always(const Instruction *instruction, size_t index) {
  return index + 1 < instruction->count && phrase_is(instruction->operands[index].value, "14") &&
         phrase_is(instruction->operands[index + 1].value, "$noreg");
}

bool instruction_is_jump(const Instruction *instruction) {
  if (instruction->count == 0 || instruction->operands[0].kind != OPERAND_BLOCK ||
      instruction->shown == SHOWN_TO_GO_ON || instruction_only_names_block(instruction) ||
      phrase_in(instruction->opcode, "SI_BR_UNDEF SI_MASK_BRANCH"))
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
  return g_str_has_prefix(instruction->opcode->text, "CALL") ||
         instruction_find(instruction, OPERAND_REGISTER_MASK);
}

static bool is_predicated(const Instruction *instruction) {
  for (size_t i = 1; i < instruction->count; i++)
    if (phrase_is(instruction->operands[i].value, "$cpsr") &&
        instruction->operands[i - 1].kind == OPERAND_IMMEDIATE &&
        !(instruction->operands[i].flags & REGISTER_IMPLICIT))
      return true;
  return false;
}

static bool has_name_of_barrier(const Instruction *instruction) {
  // BLR returns on PowerPC and calls on AArch64.
  if (phrase_in(instruction->opcode, "BR BLR JR"))
    return !instruction_is_call(instruction);
  const char *opcode = instruction->opcode->text;
  if (g_str_has_suffix(opcode, "_CC") || g_str_has_suffix(opcode, "cc"))
    return false;
  if (text_starts_with_any(phrase_text(instruction->opcode), BARRIER_PREFIXES))
    return true;
  for (const char *const *infix = BARRIER_INFIXES; *infix; infix++)
    if (strstr(opcode, *infix))
      return true;
  // With a virtual result, "_RET" means that a value is returned, as in R600's LDS_READ_RET.
  if (g_str_has_suffix(opcode, "_RET"))
    return instruction->def_count == 0 || !operand_is_virtual(&instruction->operands[0]);
  return phrase_in(instruction->opcode, BARRIERS);
}

// A barrier but for its predicate, if it has one.
static bool leaves(const Instruction *instruction) {
  if (instruction->shown != SHOWN_NOTHING)
    return instruction->shown == SHOWN_TO_LEAVE;
  return instruction->kind == INSTRUCTION_OTHER &&
         (instruction_is_jump(instruction) || has_name_of_barrier(instruction));
}

bool instruction_is_barrier(const Instruction *instruction) {
  return leaves(instruction) && !is_predicated(instruction);
}

bool instruction_is_terminator(const Instruction *instruction) {
  return leaves(instruction) || instruction->shown == SHOWN_TO_GO_ON ||
         g_str_has_suffix(instruction->opcode->text, "_term");
}

bool instruction_is_return(const Instruction *instruction) {
  const char *opcode = instruction->opcode->text;
  bool named = strcasestr(opcode, "ret") || strstr(opcode, "ENDPGM") ||
               phrase_in(instruction->opcode, "BLR BLR8 MOVPCLR RTS");
  return named && instruction_is_barrier(instruction) && !instruction_is_call(instruction) &&
         !instruction_leaves_funclet(instruction) && !instruction_only_names_block(instruction) &&
         !instruction_mentions(instruction, KIND(TOKEN_GLOBAL) | KIND(TOKEN_SYMBOL)) &&
         !g_str_has_prefix(opcode, "TC") && !strstr(opcode, "CALL");
}

bool instruction_leaves_funclet(const Instruction *instruction) {
  return phrase_in(instruction->opcode, "CATCHRET CLEANUPRET");
}

bool instruction_is_trap(const Instruction *instruction) {
  return phrase_in(instruction->opcode, "UNREACHABLE TRAP");
}

bool instruction_is_branch_table(const Instruction *instruction) {
  return g_str_has_prefix(instruction->opcode->text, "BR_TABLE");
}

bool instruction_only_names_block(const Instruction *instruction) {
  return g_str_has_prefix(instruction->opcode->text, "J2_loop") ||
         phrase_in(instruction->opcode, "RETHROW CLEANUPRET");
}

bool instruction_is_nop(const Instruction *instruction) {
  return phrase_in(instruction->opcode, "NOP NOOP S_NOP A2_nop");
}

bool instruction_receives_value(const Instruction *instruction) {
  const char *opcode = instruction->opcode->text;
  return g_str_has_prefix(opcode, "ARGUMENT_") ||
         (g_str_has_prefix(opcode, "CATCH") && !instruction_leaves_funclet(instruction));
}

bool instruction_is_generic(const Instruction *instruction) {
  return g_str_has_prefix(instruction->opcode->text, "G_");
}

size_t first_variadic_operand(const Instruction *instruction) {
  const char *opcode = instruction->opcode->text;
  if (phrase_in(instruction->opcode,
                "KILL FAKE_USE RETURN SI_RETURN_TO_EPILOG RET32 RET64 RETQ RETL"))
    return instruction->def_count;
  if (phrase_in(instruction->opcode, "RET CALL RET_CALL THROW"))
    return instruction->def_count + 1;
  if (phrase_is(instruction->opcode, "REG_SEQUENCE") || strstr(opcode, "PUSH") ||
      strstr(opcode, "POP_RET") || phrase_is(instruction->opcode, "tPOP"))
    return 3;
  if (phrase_is(instruction->opcode, "STACKMAP"))
    return 2;
  return strstr(opcode, "LDM") || strstr(opcode, "STM") ? 5 : SIZE_MAX;
}

bool takes_any_number_of_results(const Instruction *instruction) {
  return phrase_is(instruction->opcode, "CALL"); // WebAssembly's
}

// Whether another operand is the same register, or a part of it.
static bool repeats_a_register(const Instruction *instruction, size_t index) {
  const Operand *operand = &instruction->operands[index];
  for (size_t i = 0; i < index; i++) {
    const Operand *other = &instruction->operands[i];
    if (operand_may_alias(other, operand->value) &&
        operand_is_def(other) == operand_is_def(operand))
      return true;
  }
  return false;
}

// Guesses whether an implicit operand is declared with the opcode, or was added by a pass. One that
// repeats a register was added, as in "$eax = MOV32ri 0, implicit-def $rax". So were the reads of a
// return. Any other is declared if it is special, such as $eflags, or is both read and written.
static bool looks_declared(const Instruction *instruction, size_t index) {
  const Operand *operand = &instruction->operands[index];
  if (!(operand->flags & REGISTER_IMPLICIT) || !operand_is_physical(operand) ||
      (operand_is_use(operand) && instruction_is_barrier(instruction)) ||
      repeats_a_register(instruction, index))
    return false;
  bool updated = false;
  for (size_t i = 0; operand_is_use(operand) && i < index; i++)
    updated |= instruction->operands[i].value == operand->value &&
               (instruction->operands[i].flags & REGISTER_IMPLICIT);
  return updated || register_is_special(operand->value);
}

// The declared operands come before any that were added. llc does not check a call's.
size_t end_of_declared_operands(const Instruction *instruction) {
  bool real = instruction->kind == INSTRUCTION_OTHER || instruction->kind == INSTRUCTION_CALL_FRAME;
  if (!real || instruction_is_call(instruction) || phrase_is(instruction->opcode, "KILL"))
    return 0;
  size_t end = instruction->count;
  while (end > 0 && !looks_declared(instruction, end - 1))
    end--;
  return end;
}

// In x86's addresses: base, scale, index, displacement, segment.
static bool is_scale(const Instruction *instruction, size_t index) {
  const Operand *operand = &instruction->operands[index];
  return index + 3 < instruction->count && phrase_in(operand->value, "1 2 4 8") &&
         operand[1].kind == OPERAND_REGISTER && operand[2].kind != OPERAND_REGISTER &&
         operand[3].kind == OPERAND_REGISTER;
}

bool operand_is_encoding(const Instruction *instruction, size_t index) {
  return is_always(instruction, index) || is_scale(instruction, index) ||
         g_str_has_prefix(instruction->opcode->text, "PseudoV") ||
         instruction->kind == INSTRUCTION_INLINE_ASM ||
         instruction->kind == INSTRUCTION_CALL_FRAME ||
         phrase_in(
             instruction->opcode,
             "DBG_PHI DBG_INSTR_REF REG_SEQUENCE INSERT_SUBREG "
             "SUBREG_TO_REG BLOCK LOOP TRY TRY_TABLE STATEPOINT STACKMAP PATCHPOINT FAULTING_OP");
}

bool ties_are_declared(const Instruction *instruction) {
  return instruction->kind != INSTRUCTION_INLINE_ASM &&
         !phrase_is(instruction->opcode, "STATEPOINT");
}

bool classes_may_overlap(const Phrase *first, const Phrase *second) {
  if (!first || !second)
    return false;
  // The stem runs to the end of the size: "gpr32" of gpr32sp.
  size_t stem = strcspn(first->text, "0123456789");
  stem += strspn(first->text + stem, "0123456789");
  return strncmp(first->text, second->text, MIN(stem, second->length)) == 0;
}
