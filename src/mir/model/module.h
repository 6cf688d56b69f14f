// A whole .mir file. A clone shares its source's functions until module_edit() is called on one.
#pragma once

#include "ir/model/module.h"
#include "mir/model/function.h"
#include "text/size.h"

typedef struct {
  grefcount references;
  Arena *arena;
  IrModule *ir; // NULL if the file has no IR module
  GPtrArray *functions;
} Module;

Module *module_new(void);
Module *module_clone(const Module *source);
const Module *module_ref(const Module *module);
void module_unref(const Module *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_unref)

static inline size_t module_length(const Module *module) {
  return module->functions->len;
}

static inline const Function *module_at(const Module *module, size_t index) {
  return module->functions->pdata[index];
}

// The function, made this module's own so that it can be changed.
Function *module_edit(Module *module, size_t index);

// The atom by which IR and operands refer to the function: "@f".
const Phrase *function_global(const Function *function);
// Maps that atom to 1 + the function's index, for every function.
GHashTable *module_index_functions(const Module *module);

// All but `bytes`.
Size module_size(const Module *module);
