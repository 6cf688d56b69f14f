#pragma once

#include "ir/model/module.h"

// As a .ll file.
GBytes *ir_print(const IrModule *module);
// Indented and without blank lines, as the first document of a .mir file.
void ir_print_embedded(GString *out, const IrModule *module);
