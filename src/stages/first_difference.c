#include "stages/divergence.h"
#include "stages/stages.h"
#include "stages/target_flags.h"

void stage_find_first_difference(Work *work, Reproducer *reproducer) {
  Reproduction *reproduction = work->reproduction;
  const Reproducer *compared = reproduction->ir.text ? &reproduction->ir : reproducer;
  if (!compared->commands.reference || work->config->test.of_pass ||
      !commands_are(&compared->commands, COMMAND_LLC) ||
      !run_succeeded(criterion_original(work->criterion)->run))
    return;
  g_auto(Commands) commands = commands_copy(&compared->commands);
  for (size_t i = 0; i < commands_count(&commands); i++)
    target_flags_name_triple(work->runner, commands_at(&commands, i), compared->text);
  Setup setup = criterion_setup(work->criterion, &commands, compared->language);
  runner_enter(work->runner, "finding the pass");
  reproduction->first_difference =
      find_divergence(work->runner, &setup, compared->text, &work->error).passes;
}
