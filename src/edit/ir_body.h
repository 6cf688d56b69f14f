// Editing the body of an IR function that machine code still refers into.
#pragma once

#include "mir/module.h"

// The machine function of the definition at `index`, made editable; NULL if it has none.
Function *edit_machine_function(Module *module, size_t index);

// The values and labels of that definition which machine code or a global names: a set of "%x".
GHashTable *find_linked_locals(const Module *module, size_t index);

typedef enum {
  LOCALS_NUMBERED, // which must stay in sequence, and so stand in the way of any deletion
  LOCALS_ALL,
} LocalsToName;

// Names values and labels v0, v1 and so on, in the IR and in the machine function.
void name_ir_locals(Module *module, size_t index, LocalsToName which);

// Deletes the flagged lines. A terminator becomes `unreachable` and the uses of a value `undef`;
// PHIs are trimmed, and labels that nothing needs go.
void delete_ir_lines(Module *module, size_t index, const bool *doomed);
