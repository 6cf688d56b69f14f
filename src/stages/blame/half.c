#include "stages/blame/half.h"

#include "base/error.h"
#include "llc/find.h"
#include "stages/blame/good.h"
#include "stages/optimiser/locate.h"
#include "stages/optimiser/passes.h"

static Command *with_pipeline(const Command *opt, const char *pipeline) {
  Command *copy = command_copy(opt);
  opt_set_pipeline(copy, pipeline);
  return copy;
}

// Even at -O0 some passes must run: without the inliner of `always_inline`, C++ does not link.
static Command *unoptimising(const Command *opt) {
  return with_pipeline(opt, "default<O0>");
}

static bool is_opt(const Half *optimiser) {
  return optimiser && optimiser->ir && optimiser->command->kind == COMMAND_OPT;
}

// The IR itself must still be right, or the faulty pass has already run on it. That is asked first,
// since the first program to be run may be the one to say what is right.
static bool breaks_program(const Commands *commands, GBytes *ir, void *data) {
  g_autoptr(Command) plain = unoptimising(commands->command);
  return checker_try(data, plain, ir, &IR_LANGUAGE, NULL) == BEHAVES &&
         checker_try(data, commands->command, ir, &IR_LANGUAGE, NULL) == MISBEHAVES;
}

// If the optimiser's passes make the program misbehave, `blame` gets an opt with the fewest that
// still do, the same opt at -O0, and the IR from just before those passes.
static bool turn_to_optimiser(Checker *checker, Blame *blame, const Half *optimiser) {
  if (!is_opt(optimiser))
    return false;
  if (!checker->back_end)
    checker->back_end = command_copy(blame->commands.command);
  g_auto(Commands) commands = {command_copy(optimiser->command), NULL};
  if (!breaks_program(&commands, optimiser->ir, checker))
    return false;
  GBytes *before = locate_in_optimiser_by(checker->runner, &commands, optimiser->ir, breaks_program,
                                          checker, &checker->error);
  commands.reference = unoptimising(commands.command);
  commands_replace(&blame->commands, &commands);
  g_bytes_unref(blame->guilty.code);
  blame->guilty.code = before;
  return true;
}

// The user has named no compiler, so the llc beside the opt compiles its output.
static void begin_with_opt(Checker *checker, Blame *blame) {
  Commands *commands = &blame->commands;
  g_autofree char *llc = tool_beside("llc", command_program(commands->command));
  if (!llc) {
    fail(&checker->error, ERROR_USAGE, "there is no llc beside %s",
         command_program(commands->command));
    return;
  }
  checker->back_end = command_parse_llc(WORDS(llc, "-O0", "-relocation-model=pic"));
  if (!turn_to_optimiser(checker, blame, &(Half){blame->guilty.code, commands->command}) &&
      !commands->reference)
    commands->reference = command_copy(checker->back_end);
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

// Both get the same optimised IR, so they agree if that is wrong already.
static bool back_ends_agree(const Checker *checker, const Blame *blame) {
  g_auto(Checker) own = {.runner = checker->runner,
                         .execution = checker->execution,
                         .compile_seconds = checker->compile_seconds};
  GBytes *ir = blame->guilty.code;
  return checker_try(&own, blame->commands.reference, ir, &IR_LANGUAGE, NULL) == BEHAVES &&
         checker_try(&own, blame->commands.command, ir, &IR_LANGUAGE, NULL) == BEHAVES;
}

// With nothing else to say what is right, the first build to be run does: the one with least done.
static void learn_what_is_right(Checker *checker, const Command *llc, const Half *optimiser) {
  g_autoptr(Command) plain = unoptimising(optimiser->command);
  checker->back_end = unoptimised(llc);
  checker_try(checker, plain, optimiser->ir, &IR_LANGUAGE, NULL);
  g_clear_pointer(&checker->back_end, command_free);
}

// The optimiser is suspected only if no back end makes a right program of its output.
void choose_half(Checker *checker, Blame *blame, const Half *optimiser) {
  Commands *commands = &blame->commands;
  if (commands->command->kind == COMMAND_OPT) {
    begin_with_opt(checker, blame);
    return;
  }
  if (is_opt(optimiser) && !checker->script && !checker->right.output &&
      (!commands->reference || back_ends_agree(checker, blame)))
    learn_what_is_right(checker, commands->command, optimiser);
  if (!has_good_command(checker, blame) && !turn_to_optimiser(checker, blame, optimiser) &&
      !commands->reference)
    commands->reference = unoptimised(commands->command);
}

Culprit culprit_in_optimiser(Checker *checker, const Blame *blame) {
  g_autoptr(Command) idle = with_pipeline(blame->commands.command, "");
  g_autofree char *name = opt_last_pass(blame->commands.command);
  GBytes *ir = blame->guilty.code;
  return (Culprit){.evidence = name ? EVIDENCE_NEEDED : EVIDENCE_NONE,
                   .name = g_intern_string(name),
                   .before = opt_output(checker->runner, idle, ir, &checker->error),
                   .after =
                       opt_output(checker->runner, blame->commands.command, ir, &checker->error)};
}
