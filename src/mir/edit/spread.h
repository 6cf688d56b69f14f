// "RET implicit %0, implicit %1" needs both values in physical registers at once. The code that it
// replaced may have used them one at a time, so the reduction itself may have added register
// pressure.
#pragma once

#include "mir/model/function.h"

// Gives each such register a neutral instruction of its own. Returns whether anything changed.
bool spread_carried_registers(Function *function);
