#include "mir/document.h"
#include "stages/stages.h"

void stage_unwrap_ir(Work *work, Reproducer *mir) {
  if (mir->after.functions > 0 || command_has_role(mir->commands.command, FLAG_SELECTS))
    return;
  g_autoptr(GBytes) text = ir_of_mir_document("", mir->text, NULL);
  g_auto(Reproducer) ir = reproducer_copy(mir);
  if (commands_are(&ir.commands, COMMAND_LLC))
    commands_tidy(&ir.commands, true);
  if (text && work_read(work, &ir, mir->name, (Sample){text, &IR_LANGUAGE}, NULL) &&
      probe(work, &ir.commands, sample_of(&ir)))
    reproducer_replace(mir, reproducer_copy(&ir));
}

void stage_wrap_ir(Work *work, Reproducer *ir) {
  // A script cannot be told that a file is MIR, so there the output's name must say it.
  const char *output = work->config->output;
  if (!wants_mir(work->config) || (ir->commands.command->kind == COMMAND_SCRIPT && output &&
                                   !g_str_has_suffix(output, MIR_LANGUAGE.suffix)))
    return;
  g_auto(Reproducer) document = reproducer_as_document(ir);
  if (probe(work, &document.commands, sample_of(&document)))
    reproducer_replace(ir, reproducer_copy(&document));
}
