#pragma once

#include "ir/model/module.h"

// Cuts every reference to debug info, as `opt -strip-debug` does. The nodes are then garbage.
void ir_strip_debug_info(IrModule *module);
// Whether any compile unit is defined.
bool ir_has_debug_info(const IrModule *module);
