// The first step of a reduction: the user's input becomes a reproducer, and one cold run of it
// shows what is to be kept.
#include "base/error.h"
#include "stages/stages.h"
#include "stages/start.h"

static Want want_of(const PipelineConfig *config) {
  if (config->test.slow && !config->reference)
    return WANT_BOTH_HALVES;
  bool reads_code = config->reference || config->test.debug_invariance || config->test.match;
  return reads_code ? WANT_CODE : WANT_FAILURE;
}

// Gives the commands what the test needs of them.
static bool prepare_commands(Work *work, Commands *commands) {
  const PipelineConfig *config = work->config;
  const char *program = command_program(commands->command);
  bool from_mir = pipeline_starts_from_mir(config);
  if (commands_are_llvm(commands) && (config->narrow || !from_mir))
    commands_tidy(commands, test_has_patterns(&config->test));
  else if (config->narrow && from_mir)
    note(work->notes, NOTE_INFO, "%s is not an llc, so the command is kept as it is", program);
  if (config->test.of_pass) {
    command_set(commands->command, "verify-machineinstrs", NULL);
    command_set(commands->command, "o", "-");
    commands->reference = command_without_passes(commands->command);
  }
  return !config->test.slow || commands_add_timers(commands) ||
         fail(&work->error, ERROR_USAGE, "--slow needs the timers of llc or opt, and %s is neither",
              program);
}

// Where -Werror has made a warning fatal, llc merely prints it, and that is what is kept.
static void match_fatal_warning(Work *work) {
  Test test = work->config->test;
  if (!work->translation || !work->translation->warning || test.match)
    return;
  test.match = WORDS(work->translation->warning);
  work_keep(work, criterion_new(work->runner, &test, NULL));
}

// Where both commands succeed, it is their assembly, or the IR that opt prints, that is compared.
// But if the first command prints something as it is, such as a warning, patterns are about that.
static void print_if_comparing(Work *work, Reproducer *first) {
  Commands *commands = &first->commands;
  if (!commands->reference || !commands_are_llvm(commands) || work->config->test.slow)
    return;
  Request request = work_request(work, commands, sample_of(first));
  request.start = START_COLD;
  g_autoptr(Response) response = runner_run(work->runner, &request, &work->error);
  const Run *run = response ? response->run : NULL;
  const Test *test = criterion_test(work->criterion);
  if (!run || !run_succeeded(run) ||
      (test_has_patterns(test) && !test->count && run->out->len + run->err->len > 0))
    return;
  for (size_t i = 0; i < commands_count(commands); i++)
    command_print_text(commands_at(commands, i));
}

void stage_learn(Work *work, Reproducer *first) {
  const PipelineConfig *config = work->config;
  if (!begin(work, want_of(config), first) || !prepare_commands(work, &first->commands))
    return;
  match_fatal_warning(work);
  runner_enter(work->runner, "running the input");
  print_if_comparing(work, first);
  Setup setup = criterion_setup(work->criterion, &first->commands, first->language);
  if (!work->error &&
      criterion_learn(work->criterion, &setup, config->name, first->text, &work->error))
    work_record_cost(work, first, criterion_original(work->criterion)->run);
}
