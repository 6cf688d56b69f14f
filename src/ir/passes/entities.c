// Passes that drop whole entities.
#include "ir/edit/debug_info.h"
#include "ir/edit/declare.h"
#include "ir/edit/garbage.h"
#include "ir/passes/passes.h"

// Whether a function is still called is for the collector to find out.
void ir_reduce_functions(IrEdit *edit) {
  g_autoptr(GHashTable) deleted = phrase_table_new();
  for (size_t i = 0; i < ir_length(edit->module); i++) {
    const Entity *entity = ir_entity(edit->module, i);
    if (entity->kind == ENTITY_DEFINITION && entity->name && choose(edit))
      phrase_set_add(deleted, entity->name);
  }
  if (edit->choice->changed)
    ir_declare(edit->module, deleted);
}

void ir_reduce_debug_info(IrEdit *edit) {
  if (choose(edit))
    ir_strip_debug_info(edit->module);
}

// The target of a .mir file is always on the command line. Debug info needs its version flag, and
// its list of compile units.
static bool is_optional_root(const IrModule *module, const Entity *entity, bool has_debug_info) {
  if (entity->kind == ENTITY_NAMED_METADATA)
    return !has_debug_info || !phrase_in(entity->name, "!llvm.dbg.cu !llvm.module.flags");
  if (entity->kind == ENTITY_SETTING)
    return module->links || !word_is(entity_text(entity), 1, "triple");
  return entity->kind == ENTITY_OTHER;
}

void ir_reduce_unused(IrEdit *edit) {
  IrModule *module = edit->module;
  g_autoptr(GHashTable) spared = ir_find_garbage(module);
  bool has_debug_info = ir_has_debug_info(module);
  for (size_t i = 0; i < ir_length(module); i++) {
    const Entity *entity = ir_entity(module, i);
    if (is_optional_root(module, entity, has_debug_info) && choose(edit))
      ir_remove(module, i);
    else if (g_hash_table_contains(spared, entity->name) && choose(edit))
      g_hash_table_remove(spared, entity->name);
  }
  if (edit->choice->changed)
    ir_collect(module, spared);
}
