// What debug instructions say about registers and instructions, kept true through edits.
//
// The debug users of an instruction that defines %0 are the DBG_VALUEs and DBG_VALUE_LISTs that
// name %0 after it, until %0 is defined again.
#pragma once

#include "mir/model/function.h"

bool is_undefined_debug_value(const Instruction *instruction);
// The source variable that a DBG_VALUE, DBG_VALUE_LIST or DBG_INSTR_REF assigns; else NULL.
const Phrase *debug_variable(const Instruction *instruction);

// An array of size_t: the debug users of the virtual register that this instruction defines first.
GArray *find_debug_users(const Block *block, size_t index);

// Call before removing the flagged instructions: their debug users get $noreg.
void forget_debug_values(Arena *arena, Block *block, const bool *removed);

// Makes a register operand of a debug instruction say that the value is gone.
void set_no_register(Arena *arena, Operand *operand);

// Drops the substitutions and DBG_INSTR_REFs that lead to an instruction number which `source` had
// and `function` has not.
void repair_instruction_references(Function *function, const Function *source);
