#include "mir/model/module.h"

static void drop_function(void *function) {
  function_unref(function);
}

static void *share_function(const void *function, G_GNUC_UNUSED void *data) {
  return (void *)function_ref(function);
}

Module *module_new(void) {
  Module *module = g_new0(Module, 1);
  g_ref_count_init(&module->references);
  module->arena = arena_new();
  module->functions = g_ptr_array_new_with_free_func(drop_function);
  return module;
}

Module *module_clone(const Module *source) {
  Module *module = g_new0(Module, 1);
  g_ref_count_init(&module->references);
  module->arena = arena_ref(source->arena);
  module->ir = source->ir ? ir_module_clone(source->ir) : NULL;
  module->functions = g_ptr_array_copy(source->functions, share_function, NULL);
  return module;
}

const Module *module_ref(const Module *module) {
  g_ref_count_inc((grefcount *)&module->references);
  return module;
}

void module_unref(const Module *module) {
  if (!module || !g_ref_count_dec((grefcount *)&module->references))
    return;
  ir_module_unref(module->ir);
  g_ptr_array_unref(module->functions);
  arena_unref(module->arena);
  g_free((void *)module);
}

Function *module_edit(Module *module, size_t index) {
  Function *function = module->functions->pdata[index];
  if (!g_ref_count_compare(&function->references, 1)) {
    module->functions->pdata[index] = function_clone(function);
    function_unref(function);
  }
  return module->functions->pdata[index];
}

const Phrase *function_global(const Function *function) {
  return intern_name(function->arena, "@", function->name->text);
}

GHashTable *module_index_functions(const Module *module) {
  GHashTable *index = phrase_table_new();
  for (size_t i = 0; i < module_length(module); i++)
    phrase_table_put(index, function_global(module_at(module, i)), GSIZE_TO_POINTER(i + 1));
  return index;
}

Size module_size(const Module *module) {
  Size size = {.functions = module_length(module)};
  for (size_t i = 0; i < module_length(module); i++) {
    const Function *function = module_at(module, i);
    size.blocks += function_length(function);
    for (size_t j = 0; j < function_length(function); j++)
      size.instructions += block_length(function_at(function, j));
  }
  return size;
}
