#include "ir/tools.h"

#include "base/error.h"
#include "ir/edit/debug_info.h"
#include "ir/edit/declare.h"
#include "ir/edit/garbage.h"
#include "ir/edit/split.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"

#include <xxhash.h>

// A set of names such as "@f". NULL if one of the functions is not defined.
static GHashTable *find_definitions(const char *name, const IrModule *module,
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

GBytes *ir_isolate_functions(const char *name, GBytes *text, const char *const *functions,
                             bool keep_debug_info, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  g_autoptr(GHashTable) kept = module ? find_definitions(name, module, functions, error) : NULL;
  if (!kept)
    return NULL;
  g_autoptr(GHashTable) others = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION &&
        !g_hash_table_contains(kept, ir_entity(module, i)->name))
      phrase_set_add(others, ir_entity(module, i)->name);
  ir_declare(module, others);
  ir_remove_directives(module);
  if (!keep_debug_info)
    ir_strip_debug_info(module);
  ir_collect(module, NULL);
  return ir_print(module);
}

GBytes *ir_without_debug_info(const char *name, GBytes *text, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  if (!module)
    return NULL;
  ir_strip_debug_info(module);
  g_autoptr(GHashTable) spared = phrase_table_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind < ENTITY_ATTRIBUTES)
      phrase_set_add(spared, ir_entity(module, i)->name);
  ir_collect(module, spared);
  return ir_print(module);
}

GStrv ir_defined_functions(const char *name, GBytes *text, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  if (!module)
    return NULL;
  GPtrArray *names = g_ptr_array_new();
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION && ir_entity(module, i)->name)
      g_ptr_array_add(names, atom_name(ir_entity(module, i)->name));
  g_ptr_array_add(names, NULL);
  return (GStrv)g_ptr_array_free(names, false);
}

bool ir_split(const char *name, GBytes *text, const char *const *functions, GBytes **chosen,
              GBytes **rest, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  g_autoptr(GHashTable) set = module ? find_definitions(name, module, functions, error) : NULL;
  if (!set)
    return false;
  g_autofree char *salt =
      g_strdup_printf("%016" G_GINT64_MODIFIER "x",
                      (guint64)XXH3_64bits(g_bytes_get_data(text, NULL), g_bytes_get_size(text)));
  g_autoptr(GHashTable) renaming = ir_export_locals(module, salt);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, renaming);
  for (void *old = NULL, *exported = NULL; g_hash_table_iter_next(&iterator, &old, &exported);)
    if (g_hash_table_remove(set, old))
      phrase_set_add(set, exported);
  g_autoptr(IrModule) first = NULL;
  g_autoptr(IrModule) second = NULL;
  if (!ir_split_module(module, set, &first, &second, error)) {
    g_prefix_error(error, "%s: error: ", name);
    return false;
  }
  *chosen = ir_print(first);
  *rest = ir_print(second);
  return true;
}
