#pragma once

#include "mir/model/module.h"

// Appends a line "name:line: error: cause" for each reference to something that is not there, each
// stale table entry and each stated property that does not hold.
void check_module(const Module *module, const char *name, GString *problems);
