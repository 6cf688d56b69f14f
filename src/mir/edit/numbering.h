// Dense numbers, in order of appearance. Each function returns whether anything changed.
#pragma once

#include "mir/model/module.h"

bool renumber_blocks(Function *function);
bool renumber_registers(Function *function);
// Stack objects, constants and jump tables.
bool renumber_objects(Function *function);
