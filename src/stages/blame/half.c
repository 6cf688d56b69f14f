#include "stages/blame/half.h"

#include "llc/find.h"
#include "stages/optimiser/locate.h"
#include "stages/optimiser/passes.h"

static Command *with_pipeline(const Command *opt, const char *pipeline) {
  Command *copy = command_copy(opt);
  opt_set_pipeline(copy, pipeline);
  return copy;
}

// Even at -O0 some passes must run: without the inliner of `always_inline`, C++ does not link.
Command *unoptimising(const Command *opt) {
  return with_pipeline(opt, "default<O0>");
}

static Behaviour behaviour_under(Checker *checker, const Command *command, GBytes *ir) {
  g_autoptr(GBytes) object = checker_compile(checker, command, ir, &IR_LANGUAGE);
  return checker_check(checker, OBJECTS(object));
}

// The IR itself must still be right, or the faulty pass has already run on it.
static bool breaks_program(const Commands *commands, GBytes *ir, void *data) {
  g_autoptr(Command) plain = unoptimising(commands->command);
  return behaviour_under(data, commands->command, ir) == MISBEHAVES &&
         behaviour_under(data, plain, ir) == BEHAVES;
}

bool turn_to_optimiser(Checker *checker, Blame *blame, const Half *optimiser) {
  if (!optimiser->ir || optimiser->command->kind != COMMAND_OPT)
    return false;
  if (!checker->back_end)
    checker->back_end = command_copy(blame->commands.command);
  g_auto(Commands) commands = {command_copy(optimiser->command), NULL};
  if (!breaks_program(&commands, optimiser->ir, checker))
    return false;
  Work work = {.runner = checker->runner};
  GBytes *before = locate_in_optimiser_by(&work, &commands, optimiser->ir, breaks_program, checker);
  if (checker->error)
    g_clear_error(&work.error);
  else
    checker->error = work.error;
  commands.reference = unoptimising(commands.command);
  commands_replace(&blame->commands, &commands);
  g_bytes_unref(blame->guilty.code);
  blame->guilty.code = before;
  return true;
}

Culprit culprit_in_optimiser(Checker *checker, const Blame *blame) {
  g_autoptr(Command) idle = with_pipeline(blame->commands.command, "");
  g_autofree char *name = optimiser_last_pass(blame->commands.command);
  Work work = {.runner = checker->runner};
  Culprit culprit = {.evidence = name ? EVIDENCE_NEEDED : EVIDENCE_NONE,
                     .name = g_intern_string(name),
                     .before = opt_output(&work, idle, blame->guilty.code),
                     .after = opt_output(&work, blame->commands.command, blame->guilty.code)};
  g_clear_error(&work.error);
  return culprit;
}

Command *back_end_beside(const Command *opt) {
  g_autofree char *llc = tool_beside("llc", command_program(opt));
  return llc ? command_parse_llc(WORDS(llc, "-O0", "-relocation-model=pic")) : NULL;
}
