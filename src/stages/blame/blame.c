#include "stages/blame/blame.h"

#include "base/error.h"
#include "stages/blame/good.h"
#include "stages/blame/half.h"
#include "stages/target_flags.h"
#include "text/source.h"

void blame_free(Blame *blame) {
  if (!blame)
    return;
  commands_clear(&blame->commands);
  guilty_clear(&blame->guilty);
  culprit_clear(&blame->culprit);
  g_free(blame);
}

static Blame *blame_new(Checker *checker, const Commands *commands, Sample sample) {
  Blame *blame = g_new(Blame, 1);
  *blame = (Blame){.commands = commands_copy(commands),
                   .language = sample.language,
                   .guilty.code = plain_text(sample.text)};
  for (size_t i = 0; i < commands_count(commands) && !checker->error; i++) {
    Command *command = commands_at(&blame->commands, i);
    if (!command_is_llvm(command)) {
      fail(&checker->error, ERROR_USAGE,
           "wrong code is looked for in llc, opt or a compiler, not in %s",
           command_program(command));
      break;
    }
    command_tidy(command, false);
    command_remove(command, "filetype");
    target_flags_name_triple(checker->runner, command, sample.text);
  }
  return blame;
}

static bool has_good_command(Checker *checker, Blame *blame) {
  Commands *commands = &blame->commands;
  if (commands->reference) {
    g_autoptr(GBytes) object =
        checker_compile_needed(checker, commands->reference, blame->guilty.code, &IR_LANGUAGE);
    return checker_check(checker, OBJECTS(object)) == BEHAVES;
  }
  commands->reference = find_good_command(checker, commands->command, blame->guilty.code);
  if (commands->reference &&
      !g_str_equal(command_program(commands->reference), command_program(commands->command)))
    note(&runner_context(checker->runner)->notes, NOTE_INFO,
         "the program misbehaves at -O0 too, so %s is the good compiler",
         command_program(commands->reference));
  return commands->reference != NULL;
}

// The optimiser is suspected only if no back end makes a right program of its output.
static void choose_half(Checker *checker, Blame *blame, const Translation *translation) {
  Commands *commands = &blame->commands;
  if (commands->command->kind == COMMAND_OPT) {
    g_autoptr(GBytes) ir = g_bytes_ref(blame->guilty.code);
    checker->back_end = back_end_beside(commands->command);
    if (!checker->back_end)
      fail(&checker->error, ERROR_USAGE, "there is no llc beside %s",
           command_program(commands->command));
    else if (!turn_to_optimiser(checker, blame, &(Half){ir, commands->command}) &&
             !commands->reference)
      commands->reference = command_copy(checker->back_end);
    return;
  }
  if (has_good_command(checker, blame) ||
      (translation && turn_to_optimiser(checker, blame, &translation->optimiser)))
    return;
  if (!commands->reference)
    commands->reference = unoptimised(commands->command);
}

Blame *blame_functions(Checker *checker, const Beginning *beginning) {
  g_autoptr(Blame) blame =
      blame_new(checker, &beginning->commands, (Sample){beginning->text, beginning->language});
  runner_enter(checker->runner, "checking both builds");
  // This sets the time limit for later compiles.
  if (blame->commands.command->kind == COMMAND_LLC)
    g_bytes_unref(checker_compile_needed(checker, blame->commands.command, blame->guilty.code,
                                         blame->language));
  // From MIR there is no good command by default, since -O0 has other passes to start at.
  if (blame->language == &IR_LANGUAGE && !checker->error)
    choose_half(checker, blame, beginning->translation);
  g_autoptr(GBytes) code = g_bytes_ref(blame->guilty.code);
  g_autoptr(GBytes) bad =
      checker_compile_needed(checker, blame->commands.command, code, blame->language);
  const Command *reference = blame->commands.reference;
  g_autoptr(GBytes) good =
      reference ? checker_compile_needed(checker, reference, code, blame->language) : NULL;
  if (checker_calibrate(checker, good, bad) && blame->language == &IR_LANGUAGE) {
    guilty_clear(&blame->guilty);
    blame->guilty = find_functions_in_ir(checker, &blame->commands, code);
  }
  return checker->error ? NULL : g_steal_pointer(&blame);
}

void blame_pass(Checker *checker, Blame *blame) {
  Guilty *guilty = &blame->guilty;
  Culprit *culprit = &blame->culprit;
  *culprit = blame->commands.command->kind == COMMAND_OPT
                 ? culprit_in_optimiser(checker, blame)
                 : find_culprit(checker, &blame->commands, (Sample){guilty->code, blame->language},
                                guilty->rest);
  if (!guilty->names && culprit->point)
    guilty->names = find_functions_in_mir(checker, blame->commands.command, culprit->point,
                                          &culprit->before, &culprit->after);
  blame->checks = checker->checks;
}

static Blame *conclude(Checker *checker, Blame *blame, GError **error) {
  if (!checker->error)
    return blame;
  g_propagate_error(error, g_steal_pointer(&checker->error));
  blame_free(blame);
  return NULL;
}

Blame *blame(Runner *runner, const PipelineConfig *config, GError **error) {
  g_auto(Beginning) beginning = {0};
  if (!begin(runner, config, WANT_BOTH_HALVES, &beginning, error))
    return NULL;
  g_autofree char *script = config->check ? script_path(config->check) : NULL;
  g_auto(Checker) checker = {.runner = runner, .script = script};
  Blame *blame = blame_functions(&checker, &beginning);
  if (blame)
    blame_pass(&checker, blame);
  return conclude(&checker, blame, error);
}

Blame *blame_small_program(Runner *runner, const Execution *execution, const Commands *commands,
                           GBytes *ir, GError **error) {
  g_auto(Checker)
      checker = {.runner = runner, .execution = *execution, .right.output = g_bytes_new(NULL, 0)};
  Blame *blame = blame_new(&checker, commands, (Sample){ir, &IR_LANGUAGE});
  if (!blame->commands.reference)
    blame->commands.reference = find_good_command(&checker, blame->commands.command, ir);
  blame->culprit = find_culprit(&checker, &blame->commands, (Sample){ir, &IR_LANGUAGE}, NULL);
  return conclude(&checker, blame, error);
}
