// A *neutral* instruction does nothing but read and define the registers that are its implicit
// operands. Handwritten tests keep values alive that way: "S_NOP 0, implicit %0".
#pragma once

#include "mir/model/function.h"

// One with no registers yet: a no-op like one that the function has, or else empty inline assembly,
// which every target takes and no pass deletes. Beside real inline assembly it is a KILL, or the
// allocator's complaint about the one could pass for its complaint about the other.
Instruction *neutral_new(const Function *function);
bool instruction_is_neutral(const Instruction *instruction);
// Neutral, or a return: the instructions that an edit may give more registers.
bool instruction_is_carrier(const Instruction *instruction);

// Where the function ends with inline assembly that only reads, a return reads better. This gives
// the return for the block's last instruction; NULL if that is of another kind, or none is known.
Instruction *return_in_place_of_last(const Function *function, const Block *block);

// The register as an implicit read or definition, with no flag that tells of its old place.
Operand as_implicit(Operand operand);
