// Cuts a module down without reading the bodies that go. Functions go by their plain names: no "@",
// quotes or escapes. An unnamed one goes by its number.
#pragma once

#include "ir/model/module.h"

// Those that the module defines, in order.
GStrv ir_function_names(const IrModule *module);
// The same for a text. An ERROR_INPUT if it cannot be parsed; `name` is for that message.
GStrv ir_defined_functions(const char *name, GBytes *text, GError **error);

// A set of their names in the module, such as "@f". An ERROR_INPUT if one is not defined.
GHashTable *ir_find_definitions(const char *name, const IrModule *module,
                                const char *const *functions, GError **error);

// Keeps only these definitions, and what they need: other functions become declarations, and all
// else goes. False if one is not defined.
bool ir_isolate(IrModule *module, const char *const *functions);
