#include "llc/code.h"
#include "stages/divergence.h"
#include "stages/stages.h"
#include "stages/target_flags.h"

// What is kept may also be a remark, a comment or a slow pass.
static bool final_code_differs(Work *work, const Setup *setup, GBytes *text) {
  const char *suffix = setup->language->suffix;
  g_autoptr(GBytes) other = setup_reference_text(setup, text);
  g_autoptr(GBytes) first = print_with(work->runner, setup->commands.command, text, suffix, NULL);
  g_autoptr(GBytes) second =
      print_with(work->runner, setup->commands.reference, other, suffix, NULL);
  return first && second &&
         code_differs(g_bytes_get_data(first, NULL), g_bytes_get_data(second, NULL));
}

void stage_find_first_difference(Work *work, Reproducer *result) {
  if (!result->commands.reference || work->config->test.of_pass ||
      !commands_are(&result->commands, COMMAND_LLC) ||
      !run_succeeded(criterion_original(work->criterion)->run))
    return;
  g_auto(Commands) commands = commands_copy(&result->commands);
  for (size_t i = 0; i < commands_count(&commands); i++) {
    target_flags_name_triple(work->runner, commands_at(&commands, i), result->text);
    command_print_text(commands_at(&commands, i));
  }
  Setup setup = criterion_setup(work->criterion, &commands, result->language);
  runner_enter(work->runner, "finding the pass");
  if (final_code_differs(work, &setup, result->text))
    work->reproduction->first_difference =
        find_divergence(work->runner, &setup, result->text, &work->error).passes;
}
