#include "ir/edit/target.h"

#include "ir/edit/attributes.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/syntax.h"

bool ir_is_target_setting(const Entity *entity) {
  return entity->kind == ENTITY_SETTING && word_is(entity_text(entity), 0, "target");
}

static bool has_setting(const IrModule *module, const char *setting) {
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_is_target_setting(ir_entity(module, i)) &&
        word_is(entity_text(ir_entity(module, i)), 1, setting))
      return true;
  return false;
}

// Since LLVM 17, these settings must come before all else.
bool ir_adopt_target(IrModule *module, const IrModule *source) {
  size_t length = ir_length(module);
  for (size_t i = ir_length(source); i-- > 0;) {
    const Entity *entity = ir_entity(source, i);
    if (ir_is_target_setting(entity) &&
        !has_setting(module, word_is(entity_text(entity), 1, "triple") ? "triple" : "datalayout"))
      ir_insert(module, 0, intern(module->arena, entity_text(entity)->text));
  }
  return ir_length(module) > length;
}

GBytes *ir_with_target(const char *name, GBytes *text, GBytes *sample, GError **error) {
  g_autoptr(IrModule) module = ir_parse_file(name, text, error);
  g_autoptr(IrModule) source = module ? ir_parse_file(name, sample, error) : NULL;
  if (!source)
    return NULL;
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_is_target_setting(ir_entity(module, i)))
      ir_remove(module, i);
  ir_adopt_target(module, source);
  return ir_print(module);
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

const Phrase *ir_target_attributes(const IrModule *module, const Entity *function) {
  return ir_select_attributes(
      module, function,
      "\"target-cpu\" \"target-features\" \"use-soft-float\" \"prefer-vector-width\" "
      "\"min-legal-vector-width\"");
}
