// What can be found wrong with a module without llc.
#pragma once

#include "ir/model/module.h"

// Appends "NAME:LINE: error: ..." and a newline for each name that is used and not defined, and for
// each function whose blocks are malformed. The module must be as ir_parse_file() gave it.
void ir_check(IrModule *module, const char *name, GString *problems);
