#include "ir/passes/pass.h"

#include "ir/edit/unverified.h"

void options_add(Options *options, const Phrase *option) {
  for (size_t i = 0; i < options->count; i++)
    if (options->phrases[i] == option)
      return;
  if (option && options->count < MOST_OPTIONS)
    options->phrases[options->count++] = option;
}

const Phrase *ir_choose_option(IrEdit *edit, const Options *options) {
  bool chosen = edit->choice->alternative < options->count && choose(edit);
  return chosen ? options->phrases[edit->choice->alternative] : NULL;
}

// An input that breaks an unverified rule itself may go on doing so.
static bool commit(IrFunction *function, IrRepair repair) {
  const Entity *before = ir_entity(function->module, function->position);
  return ir_function_commit(function, repair) &&
         (!ir_breaks_unverified_rule(ir_entity(function->module, function->position)) ||
          ir_breaks_unverified_rule(before));
}

void ir_edit_functions(IrEdit *edit, IrFunctionEdit *run, void *data, IrRepair repair) {
  bool any = edit->choice->changed;
  for (size_t i = 0; i < ir_length(edit->module); i++) {
    g_autoptr(IrFunction) function = ir_function_open(edit->index, i);
    if (!function)
      continue;
    edit->choice->changed = false;
    run(edit, function, data);
    edit->choice->refused |= edit->choice->changed && !commit(function, repair);
    any |= edit->choice->changed;
  }
  edit->choice->changed = any;
}

void ir_edit_texts(IrEdit *edit, IrRewriter *rewriter) {
  for (size_t i = 0; i < ir_length(edit->module); i++)
    ir_rewrite(edit->module, i, rewriter, edit);
}
