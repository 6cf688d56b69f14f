// Drops "target-cpu", and features from "target-features"="+a,-b".
#include "ir/edit/attributes.h"
#include "ir/model/syntax.h"
#include "ir/passes/passes.h"
#include "text/patch.h"

#include <string.h>

static void note_need(const Phrase *text, const IrInstruction *line, void *data) {
  bool *needed = data;
  *needed |= line && ir_is_target_intrinsic(ir_callee(line));
  *needed |= strstr(text->text, "<vscale x ") != NULL;
}

// Without the right features, a target's own intrinsic or a scalable vector fails just as a bug
// would.
static bool needs_features(const IrModule *module) {
  bool needed = false;
  for (size_t i = 0; !module->links && i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION)
      entity_visit(ir_entity(module, i), note_need, &needed);
  return needed;
}

typedef struct {
  IrEdit *edit;
  bool only_disabled;
} Chooser;

static const Phrase *reduce_list(const Chooser *chooser, const Phrase *list) {
  g_autofree char *inside = g_strndup(list->text + 1, list->length - 2);
  g_auto(GStrv) features = g_strsplit(inside, ",", -1);
  g_autoptr(GString) kept = g_string_new("\"");
  for (char **feature = features; *feature; feature++) {
    bool adds_nothing =
        **feature == '-' || g_strv_contains((const char *const *)feature + 1, *feature);
    if ((chooser->only_disabled && !adds_nothing) || !choose(chooser->edit))
      g_string_append_printf(kept, "%s%s", kept->len > 1 ? "," : "", *feature);
  }
  return intern(chooser->edit->module->arena, g_string_append_c(kept, '"')->str);
}

static const Phrase *reduce_text(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                 void *data) {
  const Chooser *chooser = data;
  Patch patch = {.phrase = text};
  for (size_t i = 0; (text->kinds & KIND(TOKEN_STRING)) && i < text->count; i++) {
    if (word_kind(text, i + 2) != TOKEN_STRING || !word_is(text, i + 1, "="))
      continue;
    const Phrase *list = word_is(text, i, "\"target-features\"")
                             ? reduce_list(chooser, text->words[i + 2].atom)
                             : NULL;
    if (list && !phrase_is(list, "\"\""))
      patch_replace_word(&patch, i + 2, list);
    else if (list || (word_is(text, i, "\"target-cpu\"") && !chooser->only_disabled &&
                      choose(chooser->edit)))
      patch_drop(&patch, (Span){i, i + 3});
  }
  return patch_finish(chooser->edit->module->arena, &patch);
}

static void reduce_features(Chooser chooser) {
  IrModule *module = chooser.edit->module;
  for (size_t i = 0; i < ir_length(module); i++)
    ir_rewrite(module, i, reduce_text, &chooser);
  if (chooser.edit->choice->changed)
    ir_remove_empty_groups(module);
}

void ir_reduce_disabled_features(IrEdit *edit) {
  reduce_features((Chooser){edit, true});
}

void ir_reduce_target_features(IrEdit *edit) {
  if (!needs_features(edit->module))
    reduce_features((Chooser){edit, false});
}
