// No person writes "%0 = ADD undef %0", and passes that look up the definition of an operand go
// round in circles on it. So no edit leaves an instruction reading its own result as undef.
#pragma once

#include "mir/model/function.h"

// Whether this operand is such a read.
bool is_own_undef_read(const Instruction *instruction, size_t index);

// In SSA form the read gets a register of its own. Otherwise it may be tied to the result, so the
// register gets an IMPLICIT_DEF. An instruction that read so in `source` stays as it is.
void repair_own_reads(Function *function, const Function *source);
