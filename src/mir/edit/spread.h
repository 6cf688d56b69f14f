// A neutral instruction or a return that carries several virtual registers needs them all in
// physical registers at once. The code that it stands for may not have.
#pragma once

#include "mir/model/function.h"

// Gives each such register a neutral instruction of its own. Returns whether anything changed.
bool spread_carried_registers(Function *function);
