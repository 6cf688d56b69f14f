// Moving a definition down to its uses, with its debug values.
#pragma once

#include "mir/analysis/def_use.h"

// The register that the instruction defines, if it can be computed later instead: the instruction
// is its only definition, has no other result and does not touch memory. Else NULL.
const Register *movable_result(const DefUse *def_use, const Block *block, size_t index);

// Whether the instruction reads no register but those that its opcode implies.
bool is_constant(const Instruction *instruction);

// Moves a movable definition, whose uses must be in later blocks, to just before them. If they are
// in several blocks, each use gets a copy with a register of its own.
//
// Its debug users go along, and $noreg stays in their place. A debug user is left out if it would
// pass another assignment to its variable, unless that assigns the same scalar constant.
void move_to_uses(Function *function, Block *block, size_t index);
