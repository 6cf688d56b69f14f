#include "ir/tools.h"

#include "ir/edit/attributes.h"
#include "ir/edit/isolate.h"
#include "ir/edit/split.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/syntax.h"
#include "text/patch.h"

#include <xxhash.h>

GStrv ir_defined_functions(const char *name, GBytes *text, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  return module ? ir_function_names(module) : NULL;
}

static const Phrase *without_cpu(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                 void *arena) {
  Patch patch = {.phrase = text};
  for (size_t i = 0; i + 2 < text->count; i++)
    if (word_is(text, i + 1, "=") &&
        word_in(text, i, "\"target-cpu\" \"target-features\" \"tune-cpu\""))
      patch_drop(&patch, (Span){i, i + 3});
  return patch_finish(arena, &patch);
}

GBytes *ir_without_target(GBytes *text, TargetPart part) {
  g_autoptr(IrModule) module = ir_parse_file("", text, NULL);
  if (!module)
    return NULL;
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (ir_is_target_intrinsic(entity->name))
      return NULL;
    if (entity->kind != ENTITY_SETTING)
      ir_rewrite(module, i, without_cpu, module->arena);
    else if (part == DROP_CPU_AND_TRIPLE && word_is(entity_text(entity), 1, "triple"))
      ir_remove(module, i);
  }
  ir_remove_empty_groups(module);
  return ir_print(module);
}

bool ir_split(const char *name, GBytes *text, const char *const *functions, SplitKind kind,
              GBytes **chosen, GBytes **rest, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  g_autoptr(GHashTable) set = module ? ir_find_definitions(name, module, functions, error) : NULL;
  if (!set)
    return false;
  g_autofree char *salt =
      g_strdup_printf("%016" G_GINT64_MODIFIER "x",
                      (guint64)XXH3_64bits(g_bytes_get_data(text, NULL), g_bytes_get_size(text)));
  g_autoptr(GHashTable) spared =
      kind == SPLIT_WITH_DATA ? ir_choose_data(module, set) : phrase_table_new();
  g_autoptr(GHashTable) renaming = ir_export_locals(module, salt, spared);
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
