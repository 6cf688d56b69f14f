// Blame for a program that the interpreter knows: the result of a reduction, or the input of
// `blame --run`.
#include "base/error.h"
#include "oracle/wrong_result.h"
#include "stages/run/close.h"
#include "stages/run/wrong_code.h"
#include "stages/stages.h"
#include "stages/start.h"

Checker checker_for(const Work *work) {
  const PipelineConfig *config = work->config;
  return (Checker){.runner = work->runner,
                   .script = config->check ? script_path(config->check) : NULL,
                   .execution = {config->test.runner, work->translation
                                                          ? as_words(work->translation->link_words)
                                                          : NULL}};
}

bool take_error(Work *work, Checker *checker) {
  if (!work->error)
    work->error = g_steal_pointer(&checker->error);
  return !work->error;
}

bool go_on_without_interpreter(Work *work) {
  if (!work->error || !error_is(work->error, ERROR_CANNOT_RUN))
    return false;
  note(work->notes, NOTE_INFO, "%s", work->error->message);
  g_clear_error(&work->error);
  return true;
}

static Blame *blame_both_steps(Checker *checker, const Reproducer *program,
                               const Translation *translation) {
  Blame *blame = blame_functions(checker, &program->commands, sample_of(program), translation);
  if (blame)
    blame_pass(checker, blame);
  return blame;
}

// NULL, with no error, if no good build can be told from the bad.
static Blame *blame_interpreted(Work *work, const Reproducer *program) {
  g_auto(Checker) checker = checker_for(work);
  g_clear_pointer(&checker.script, g_free);
  g_autoptr(IrRun) run = ir_run_text("", program->text, run_options(work->runner), NULL);
  if (run && run->ending == IR_EXITED) {
    checker.right = (Transcript){run->status, g_bytes_new(run->output->str, run->output->len)};
    checker.check_seconds = programs_seconds(wrong_result_programs(work->criterion), run->steps);
  }
  bool is_call = reproducer_is_call(program);
  if (is_call)
    checker.execution.link_words = NULL;
  g_autoptr(Blame) blame = is_call ? blame_call(&checker, &program->commands, program->text)
                                   : blame_both_steps(&checker, program, NULL);
  if (!error_is(checker.error, ERROR_NOT_INTERESTING) && !error_is(checker.error, ERROR_USAGE))
    return take_error(work, &checker) ? g_steal_pointer(&blame) : NULL;
  note(work->notes, NOTE_DETAIL, "%s", checker.error->message);
  return NULL;
}

void stage_blame(Work *work, Reproducer *program) {
  blame_free(work->reproduction->blame);
  work->reproduction->blame = blame_interpreted(work, program);
}

// Without a good build, the function is that of the innermost call that goes wrong by itself.
static Blame *blame_by_closing(Work *work, Reproducer *program) {
  stage_find_optimiser_pass(work, program);
  if (!reproducer_is_call(program) && !close_wrong_call(work, program, false) && !work->error)
    fail(&work->error, ERROR_NOT_INTERESTING,
         "the program is miscompiled, but no good build and no single wrong call was found; name a "
         "compiler that gets it right after --vs");
  Blame *blame = work->error ? NULL : blame_interpreted(work, program);
  if (blame)
    blame->guilty.names = words_join(WORDS(work->reproduction->wrong_function), NULL);
  return blame;
}

static Blame *blame_program(Work *work, Reproducer *program) {
  if (!work->config->check && program->language == &IR_LANGUAGE) {
    g_auto(Reproducer) learnt = reproducer_copy(program);
    learn_program(work, &learnt);
    Blame *blame =
        work->error || reproducer_is_call(&learnt) ? NULL : blame_interpreted(work, &learnt);
    if (!go_on_without_interpreter(work))
      return blame || work->error ? blame : blame_by_closing(work, &learnt);
  }
  g_auto(Checker) checker = checker_for(work);
  g_autoptr(Blame) blame = blame_both_steps(&checker, program, work->translation);
  return take_error(work, &checker) ? g_steal_pointer(&blame) : NULL;
}

Blame *blame(Runner *runner, const PipelineConfig *config, GError **error) {
  g_autoptr(Reproduction) reproduction = g_new0(Reproduction, 1);
  reproduction->statistics = statistics_new();
  Work work = {.config = config,
               .runner = runner,
               .notes = &runner_context(runner)->notes,
               .reproduction = reproduction};
  work.criterion = reproduction->criterion = criterion_new(runner, &config->test, &work.error);
  g_auto(Reproducer) program = {0};
  Blame *blame =
      !work.error && begin_program(&work, &program) ? blame_program(&work, &program) : NULL;
  if (take_second_look(&work, &program))
    blame = blame_program(&work, &program);
  g_clear_pointer(&work.translation, translation_free);
  if (work.error)
    g_propagate_error(error, work.error);
  else if (!blame)
    fail(error, ERROR_NOT_INTERESTING, "the call that goes wrong cannot be run by itself");
  return blame;
}
