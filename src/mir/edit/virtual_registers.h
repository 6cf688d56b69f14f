// Keeps virtual registers defined, classed and truthfully flagged.
#pragma once

#include "mir/analysis/def_use.h"
#include "mir/edit/change.h"

// What becomes of a read that has lost its definition. A generic register cannot be undef, and
// always gets a G_IMPLICIT_DEF.
typedef enum { LOST_READS_UNDEF, LOST_READS_DEFINED } LostReads;

// Mends what was sound in the source and is not in the function.
void repair_virtual_registers(const Change *change, LostReads lost_reads);

// An IMPLICIT_DEF or G_IMPLICIT_DEF, as the function's stage needs, of the register in `operand`.
Instruction *implicit_def_new(const Function *function, Operand operand, const Register *reg);

// Makes the uses of `old`, debug uses too, name `replacement`.
void replace_uses(const Register *old, const Phrase *replacement);

// A register name that `def_use` does not have; `counter` starts at 0 and is kept between calls.
const Phrase *fresh_register(const Function *function, const DefUse *def_use, uint32_t *counter);
