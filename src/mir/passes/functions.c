#include "ir/edit/declare.h"
#include "mir/passes/passes.h"

void delete_functions(Module *module, GHashTable *deleted) {
  for (unsigned i = module->functions->len; i-- > 0;)
    if (g_hash_table_contains(deleted, function_global(module_at(module, i))))
      g_ptr_array_remove_index(module->functions, i);
  // Whether a function is still called is for the collector to find out.
  if (module->ir)
    ir_declare(module->ir, deleted);
}

void reduce_functions(Edit *edit) {
  Module *module = edit->module;
  // With an IR module, the bug may need no machine function at all.
  if (module_length(module) < 2 && !module->ir)
    return;
  g_autoptr(GHashTable) deleted = phrase_table_new();
  for (size_t i = 0, count = module_length(module); i < count; i++)
    if (choose(edit))
      phrase_set_add(deleted, function_global(module_at(module, i)));
  if (edit->choice->changed)
    delete_functions(module, deleted);
}
