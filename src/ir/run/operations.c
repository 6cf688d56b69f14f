#include "ir/run/operations.h"

#include "ir/run/lanes.h"

#include <string.h>

static void *index_operations(G_GNUC_UNUSED void *data) {
  static const Operation *const TABLES[] = {
      ACCESS_OPERATIONS,  CONTROL_OPERATIONS,   FLOAT_OPERATIONS,
      INTEGER_OPERATIONS, LIBRARY_OPERATIONS,   MASKED_OPERATIONS,
      OUTPUT_OPERATIONS,  STRUCTURE_OPERATIONS, VARIADIC_OPERATIONS};
  GHashTable *by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
    for (const Operation *row = TABLES[i]; row->names; row++) {
      g_auto(GStrv) names = g_strsplit(row->names, " ", -1);
      for (char **name = names; *name; name++)
        g_hash_table_insert(by_name, (void *)g_intern_string(*name), (void *)row);
    }
  return by_name;
}

// Whether the last part of an intrinsic's name is a type, as in ".v4i32" or ".p0".
static bool is_type_suffix(const char *dot) {
  return dot && strpbrk(dot, "0123456789");
}

const Operation *operation_find(const char *name) {
  static GOnce once = G_ONCE_INIT;
  GHashTable *by_name = g_once(&once, index_operations, NULL);
  g_autofree char *stem = g_strdup(name);
  while (g_str_has_prefix(stem, "@llvm.") && is_type_suffix(strrchr(stem, '.')))
    *strrchr(stem, '.') = '\0';
  return g_hash_table_lookup(by_name, stem);
}

bool operation_adopt(Vm *vm, Op *op, const Operation *operation) {
  op->operation = operation;
  bool fits = op->count >= operation->inputs && (operation->action || lanes_fit(op)) &&
              (!operation->prepare || operation->prepare(vm, op));
  if (!fits)
    vm_end(vm, IR_UNSUPPORTED, "it has operands of a kind that the interpreter does not know");
  return !vm->ended;
}

Action *operation_action(const Operation *operation) {
  return operation->action ? operation->action : lanes_run;
}
