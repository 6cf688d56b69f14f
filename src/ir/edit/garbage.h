// Collecting the entities that nothing needs.
#pragma once

#include "ir/model/module.h"

// The set of the names that nothing leads to from the roots. These are the entities without a name,
// named metadata, and the function definitions or, in a .mir file, what machine code names.
GHashTable *ir_find_garbage(const IrModule *module);

// Removes the garbage, but for the `spared` names (NULL: none) and what they lead to, and closes
// the gaps. An edit spares the garbage from before it, and so collects only what it has itself made
// unused: an entity that nothing ever referred to may be what the bug needs.
void ir_collect(IrModule *module, GHashTable *spared);
// Removes the garbage, with no other definition than `function` among the roots.
void ir_collect_from(IrModule *module, const Phrase *function);
