// Cutting a module in two that link into the same program.
#pragma once

#include "ir/model/module.h"

// Adds to `chosen`, a set of definitions, the variables that they name, and those that these name.
// Gives the set of the symbols that the other side of that cut does not name.
GHashTable *ir_choose_data(const IrModule *module, GHashTable *chosen);

// Makes every local or unnamed global a hidden one that can be linked to. Each gets a suffix,
// unless assembly names it. `salt` goes into that suffix, to keep it apart from those of other
// modules. The set `spared` is left as it is. Gives the renaming.
GHashTable *ir_export_locals(IrModule *module, const char *salt, GHashTable *spared);

// `module` must have had its locals exported. `chosen` gets the definitions in the set `functions`,
// with their aliases and the variables that hold addresses of their blocks; `rest` gets all else.
// An ERROR_INPUT if block addresses tie a chosen function to one that is not.
bool ir_split_module(const IrModule *module, GHashTable *functions, IrModule **chosen,
                     IrModule **rest, GError **error);
