#include "ir/tools.h"

#include "base/error.h"
#include "ir/edit/debug_info.h"
#include "ir/edit/declare.h"
#include "ir/edit/garbage.h"
#include "ir/edit/split.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"

#include <xxhash.h>

// "@f", or NULL.
static const Phrase *find_definition(const char *name, const IrModule *module,
                                     GHashTable *positions, const char *function, GError **error) {
  const Entity *entity = ir_lookup(module, positions, intern_name(module->arena, "@", function));
  if (!entity && g_ascii_isdigit(*function))
    entity = ir_lookup(module, positions, intern_printf(module->arena, "@%s", function));
  if (entity && entity->kind == ENTITY_DEFINITION)
    return entity->name;
  fail(error, ERROR_INPUT, "%s: error: no function '%s' is defined here", name, function);
  return NULL;
}

GBytes *ir_isolate_functions(const char *name, GBytes *text, const char *const *functions,
                             bool keep_debug_info, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  if (!module)
    return NULL;
  g_autoptr(GHashTable) positions = ir_positions(module);
  g_autoptr(GHashTable) kept = phrase_table_new();
  for (; *functions; functions++) {
    const Phrase *found = find_definition(name, module, positions, *functions, error);
    if (!found)
      return NULL;
    phrase_set_add(kept, found);
  }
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

// Exports the module's locals, and gives the names that `functions` then have, in order.
static GPtrArray *export_locals(const char *name, GBytes *text, IrModule *module,
                                const char *const *functions, GError **error) {
  g_autoptr(GHashTable) positions = ir_positions(module);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (; *functions; functions++) {
    const Phrase *found = find_definition(name, module, positions, *functions, error);
    if (!found)
      return NULL;
    g_ptr_array_add(names, (void *)found);
  }
  g_autofree char *salt =
      g_strdup_printf("%016" G_GINT64_MODIFIER "x",
                      (guint64)XXH3_64bits(g_bytes_get_data(text, NULL), g_bytes_get_size(text)));
  g_autoptr(GHashTable) renaming = ir_export_locals(module, salt);
  for (size_t i = 0; i < names->len; i++)
    if (g_hash_table_contains(renaming, names->pdata[i]))
      names->pdata[i] = g_hash_table_lookup(renaming, names->pdata[i]);
  return g_steal_pointer(&names);
}

bool ir_split(const char *name, GBytes *text, const char *const *functions, GBytes **chosen,
              GBytes **rest, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  g_autoptr(GPtrArray) names = module ? export_locals(name, text, module, functions, error) : NULL;
  if (!names)
    return false;
  g_autoptr(GHashTable) set = phrase_table_new();
  for (size_t i = 0; i < names->len; i++)
    phrase_set_add(set, names->pdata[i]);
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

char *ir_name_after_split(const char *name, GBytes *text, const char *function, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  g_autoptr(GPtrArray) names =
      module ? export_locals(name, text, module, (const char *const[]){function, NULL}, error)
             : NULL;
  return names ? atom_name(names->pdata[0]) : NULL;
}
