// What a command of -run-pass does without its passes.
#include "stages/stages.h"

Command *command_without_passes(const Command *command) {
  Command *idle = command_copy(command);
  command_set(idle, "run-pass", "none");
  return idle;
}

// The smallest file whose output has some instruction is mostly that instruction itself.
void stage_warn_of_idle_pass(Work *work, Reproducer *mir) {
  const Command *command = mir->commands.command;
  const char *pass = command_value(command, "run-pass");
  const char *const *patterns = work->config->test.match;
  if (!pass || g_str_equal(pass, "none") || !patterns || !*patterns || mir->commands.reference ||
      !run_succeeded(criterion_original(work->criterion)->run))
    return;
  g_auto(Commands) idle = {command_without_passes(command), NULL};
  if (probe(work, &idle, sample_of(mir)))
    note(work->notes, NOTE_WARNING,
         "the result matches without %s too; to keep that the pass makes the match, add "
         "--passing-test=FILE",
         pass);
}
