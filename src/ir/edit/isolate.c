#include "ir/edit/isolate.h"

#include "base/error.h"
#include "ir/edit/declare.h"
#include "ir/edit/garbage.h"
#include "ir/model/parse.h"

GStrv ir_function_names(const IrModule *module) {
  GPtrArray *names = g_ptr_array_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION && ir_entity(module, i)->name)
      g_ptr_array_add(names, atom_name(ir_entity(module, i)->name));
  g_ptr_array_add(names, NULL);
  return (GStrv)g_ptr_array_free(names, false);
}

GStrv ir_defined_functions(const char *name, GBytes *text, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  return module ? ir_function_names(module) : NULL;
}

GHashTable *ir_find_definitions(const char *name, const IrModule *module,
                                const char *const *functions, GError **error) {
  g_autoptr(GHashTable) positions = ir_positions(module);
  g_autoptr(GHashTable) found = phrase_table_new();
  for (; *functions; functions++) {
    const char *function = *functions;
    const Entity *entity = ir_lookup(module, positions, intern_name(module->arena, "@", function));
    if (!entity && g_ascii_isdigit(*function))
      entity = ir_lookup(module, positions, intern_printf(module->arena, "@%s", function));
    if (!entity || entity->kind != ENTITY_DEFINITION) {
      fail(error, ERROR_INPUT, "%s: error: no function '%s' is defined here", name, function);
      return NULL;
    }
    phrase_set_add(found, entity->name);
  }
  return g_steal_pointer(&found);
}

bool ir_isolate(IrModule *module, const char *const *functions) {
  g_autoptr(GHashTable) kept = ir_find_definitions("", module, functions, NULL);
  if (!kept)
    return false;
  g_autoptr(GHashTable) others = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION &&
        !g_hash_table_contains(kept, ir_entity(module, i)->name))
      phrase_set_add(others, ir_entity(module, i)->name);
  ir_declare(module, others);
  ir_remove_directives(module);
  ir_collect(module, NULL);
  return true;
}
