// Collecting the entities of the IR module that nothing refers to.
#pragma once

#include "mir/module.h"

// By entity: whether neither the machine functions, nor the settings, nor named metadata lead to
// it. The caller frees the array.
bool *find_ir_garbage(const Module *module);

// Removes the garbage, but for the flagged entities and what they refer to. An edit passes the
// garbage from before it, and so collects only what it has itself made unused: an entity that
// nothing ever referred to may be what the bug needs. NULL entities are removed too.
void collect_ir_garbage(Module *module, const bool *spared);
