#include "base/error.h"
#include "stages/stages.h"
#include "stages/start.h"

static bool are_llvm(const Commands *commands) {
  return command_is_llvm(commands->command) &&
         (!commands->reference || commands->reference->kind == commands->command->kind);
}

// Where both commands succeed, it is their assembly, or the IR that opt prints, that is compared.
static void print_if_comparing(Work *work, Reproducer *first) {
  Commands *commands = &first->commands;
  if (!commands->reference || !are_llvm(commands) || work->config->test.slow ||
      test_has_patterns(criterion_test(work->criterion)))
    return;
  Setup setup = criterion_setup(work->criterion, commands, first->language);
  Request request = criterion_request(work->criterion, &setup, first->text);
  request.start = START_COLD;
  g_autoptr(Response) response = runner_run(work->runner, &request, &work->error);
  for (size_t i = 0; response && run_succeeded(response->run) && i < commands_count(commands); i++)
    command_print_text(commands_at(commands, i));
}

static void tidy(const Work *work, Commands *commands) {
  if (are_llvm(commands))
    for (size_t i = 0; i < commands_count(commands); i++)
      command_tidy(commands_at(commands, i), test_has_patterns(&work->config->test));
  else if (pipeline_starts_from_mir(work->config))
    note(work->notes, NOTE_INFO, "%s is not an llc, so the command is kept as it is",
         command_program(commands->command));
}

static Want want_of(const PipelineConfig *config) {
  if (config->test.slow && !config->reference)
    return WANT_BOTH_HALVES;
  bool reads_code = config->reference || config->test.debug_invariance || config->test.match;
  return reads_code ? WANT_CODE : WANT_FAILURE;
}

void stage_learn(Work *work, Reproducer *first) {
  const PipelineConfig *config = work->config;
  g_auto(Beginning) beginning = {0};
  if (!begin(work->runner, config, want_of(config), &beginning, &work->error) ||
      !work_read(work, first, config->name, (Sample){beginning.text, beginning.language},
                 &work->error))
    return;
  commands_replace(&first->commands, &beginning.commands);
  if (beginning.translation && beginning.translation->warning && !config->test.match)
    criterion_match(work->criterion, beginning.translation->warning);
  if (config->narrow || !pipeline_starts_from_mir(config))
    tidy(work, &first->commands);
  if (config->test.of_pass) {
    command_set(first->commands.command, "verify-machineinstrs", NULL);
    command_set(first->commands.command, "o", "-");
    first->commands.reference = command_without_passes(first->commands.command);
  }
  if (config->test.slow && !commands_add_timers(&first->commands))
    fail(&work->error, ERROR_USAGE, "--slow needs the timers of llc or opt, and %s is neither",
         command_program(first->commands.command));
  runner_enter(work->runner, "running the input");
  print_if_comparing(work, first);
  Setup setup = criterion_setup(work->criterion, &first->commands, first->language);
  if (!work->error)
    criterion_learn(work->criterion, &setup, config->name, first->text, &work->error);
  if (work->error)
    return;
  work_record_cost(work, first, criterion_original(work->criterion)->run);
  if (criterion_goal(work->criterion) == GOAL_MEMORY)
    carry_memory_limit(work, first);
  if (config->test.of_pass && !run_succeeded(criterion_original(work->criterion)->run))
    fail(&work->error, ERROR_USAGE,
         "the pass fails, or makes code that the verifier rejects, so --passing-test needs a fixed "
         "llc after --vs");
}
