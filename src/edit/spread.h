// A neutral instruction or a return that carries several virtual registers needs them all in
// physical registers at once. The code that it stands for may not have.
#pragma once

#include "mir/module.h"

// The set of the opcodes, as strings, that carry several in `input`.
GHashTable *find_crowded_opcodes(const Module *input);

// Gives each such register a neutral instruction of its own, unless the opcode that carries it is
// among `spared`. Returns whether anything changed.
bool spread_carried_registers(Function *function, GHashTable *spared);
