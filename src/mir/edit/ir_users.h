// The machine functions as users of the IR module: what they need of it, and how they follow its
// renamings.
#pragma once

#include "mir/model/module.h"

// While this exists, the edits of src/ir on the module's IR take the machine functions into
// account. No machine function may be added, removed or renamed meanwhile.
typedef struct IrUsers IrUsers;

// The module need not have any IR.
IrUsers *ir_users_new(Module *module);
void ir_users_free(IrUsers *users);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrUsers, ir_users_free)

// Applies a renaming of entities or external symbols to the IR and to every function.
void rename_in_module(Module *module, GHashTable *renaming);

// As ir_find_garbage() and ir_collect(), for a module that may have no IR. A machine block whose
// last blockaddress goes is unlinked from its IR block.
GHashTable *find_ir_garbage(const Module *module);
void collect_ir_garbage(Module *module, GHashTable *spared);
