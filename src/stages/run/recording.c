// From part of a program to one call that goes wrong, by way of blame and a recording.
#include "base/error.h"
#include "base/rule.h"
#include "oracle/wrong_result.h"
#include "stages/blame/record.h"
#include "stages/run/close.h"
#include "stages/run/unchecked.h"
#include "stages/run/wrong_code.h"

// Says why no call of the replay goes wrong. If the replay is undefined, the program is too, with
// two exceptions: a replay only guesses where objects end, so a fault with memory may be its own;
// and it lacks the values that masked loads and va_arg read.
static void explain_replay(Work *work, GBytes *replay, GError **why_not) {
  static Rule memory = {.source =
                            "(?m)^\\s*(?:\\S+ = )?(?:load|store|getelementptr|atomicrmw|cmpxchg)\\b"
                            "|\\bptr\\b|\\*|@llvm\\.mem|address|pointer|bounds|object"};
  static Rule unrecorded = {.source = "@llvm\\.(?:masked|vp)\\.|\\bva_arg\\b"};
  g_autoptr(IrRun) run = ir_run_text("", replay, run_options(work->runner), NULL);
  if (!run || is_complete(run))
    fail(why_not, ERROR_CANNOT_RUN, "the call that goes wrong does not do so by itself");
  else if (run->ending != IR_UNDEFINED)
    fail(why_not, ERROR_CANNOT_RUN, "the interpreter cannot run the call that goes wrong: %s",
         run->message);
  else if (rule_matches(&memory, run->message) ||
           rule_matches(&unrecorded, g_bytes_get_data(replay, NULL)))
    fail(why_not, ERROR_CANNOT_RUN,
         "the call that goes wrong may have undefined behaviour, for its replay has: %s",
         run->message);
  else
    fail(why_not, ERROR_UNDEFINED, "the program has undefined behaviour: %s", run->message);
}

static bool close_replay(Work *work, Reproducer *program, GBytes *replay, GError **why_not) {
  const Command *command = program->commands.command;
  g_autoptr(GBytes) text = with_target_of(work, command, replay);
  g_autoptr(GError) cause = NULL;
  g_clear_error(why_not);
  if (work->error)
    return false;
  if (!wrong_result_learn(work->criterion, command, text, NULL, &cause)) {
    if (error_is(cause, ERROR_USAGE) || error_is(cause, ERROR_CANNOT_BUILD))
      fail(why_not, ERROR_CANNOT_RUN, "the call that goes wrong cannot be run by itself: %s",
           cause->message);
    else
      work->error = g_steal_pointer(&cause);
    return false;
  }
  reproducer_set_text(program, text, program->before);
  drop_unchecked_promises(program);
  if (close_wrong_call(work, program, false))
    return true;
  explain_replay(work, text, why_not);
  return false;
}

static bool close_recording(Work *work, Reproducer *program, Checker *checker, const Blame *blame,
                            GError **why_not) {
  const char *reason = NULL;
  g_autoptr(GPtrArray) replays = record_wrong_call(checker, blame, &reason);
  fail(why_not, ERROR_CANNOT_RUN, "%s", reason);
  if (blame->commands.command->kind == COMMAND_OPT)
    commands_replace(&program->commands, &(Commands){command_copy(blame->commands.command), NULL});
  for (size_t i = 0; i < replays->len && take_error(work, checker); i++)
    if (close_replay(work, program, replays->pdata[i], why_not))
      return true;
  return false;
}

// A bug that needs the whole module cannot be recorded. But the input may be a whole program after
// all, and if its `main` takes no arguments, the script cannot make it do anything else.
static bool learn_as_whole(Work *work, Reproducer *program, const GError *why_not) {
  static Rule plain_main = {.source = "(?m)^\\s*define [^@]*@main\\(\\)"};
  if (!work->config->check || !error_is(why_not, ERROR_CANNOT_RUN) ||
      !rule_matches(&plain_main, g_bytes_get_data(program->text, NULL)))
    return false;
  learn_program(work, program);
  if (!error_is(work->error, ERROR_CANNOT_RUN) && !error_is(work->error, ERROR_NOT_INTERESTING) &&
      !error_is(work->error, ERROR_CANNOT_BUILD) && !error_is(work->error, ERROR_USAGE))
    return true;
  g_clear_error(&work->error);
  return false;
}

void learn_from_recording(Work *work, Reproducer *program) {
  g_auto(Reproducer) input = reproducer_copy(program);
  g_auto(Checker) checker = checker_for(work);
  g_autoptr(Blame) blame =
      blame_functions(&checker, &program->commands, sample_of(program), work->translation);
  g_autoptr(GError) why_not = NULL;
  if (blame && blame->guilty.is_loose && !blame->guilty.has_others)
    fail(&work->error, ERROR_NOT_INTERESTING, "the difference, in %s, is allowed: " LOOSE_MATH,
         *blame->guilty.names);
  if (!take_error(work, &checker) || !blame ||
      close_recording(work, program, &checker, blame, &why_not) || !take_error(work, &checker))
    return;
  reproducer_replace(program, reproducer_copy(&input));
  if (learn_as_whole(work, program, why_not))
    return;
  if (error_is(why_not, ERROR_CANNOT_RUN) && work->config->unreduced) {
    blame_pass(&checker, blame);
    if (!take_error(work, &checker))
      return;
    *work->config->unreduced = g_steal_pointer(&blame);
  }
  work->error = g_steal_pointer(&why_not);
}
