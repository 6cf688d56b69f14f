// Editing the body of an IR function that machine code still refers into.
#pragma once

#include "mir/module.h"

// What refers into each IR function of a module. It stays true while no function is added, removed
// or renamed.
typedef struct IrBodies IrBodies;

IrBodies *ir_bodies_new(Module *module);
void ir_bodies_free(IrBodies *bodies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrBodies, ir_bodies_free)

// The values and labels of the definition at `index` which machine code or a global names: a set of
// "%x".
GHashTable *find_linked_locals(const IrBodies *bodies, size_t index);

typedef enum {
  LOCALS_NUMBERED, // which must stay in sequence, and so stand in the way of any deletion
  LOCALS_ALL,
} LocalsToName;

// Names values and labels v0, v1 and so on, in the IR, in block addresses and in the machine
// function.
void name_ir_locals(const IrBodies *bodies, size_t index, LocalsToName which);

// Deletes the flagged lines. A terminator becomes `unreachable` and the uses of a value `undef`;
// PHIs are trimmed, and labels that nothing needs go.
void delete_ir_lines(const IrBodies *bodies, size_t index, const bool *doomed);
