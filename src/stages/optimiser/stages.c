#include "stages/stages.h"
#include "ir/edit/target.h"
#include "stages/optimiser/locate.h"
#include "stages/optimiser/passes.h"
#include "stages/target_flags.h"

static bool command_fails(const Work *work) {
  return !run_succeeded(criterion_original(work->criterion)->run);
}

// A user who asks about the output of a pipeline that succeeds means that pipeline. With fewer
// passes, "-O2 leaves this call in" would be true, and would be no bug.
bool may_cut_pipeline(const Work *work, const Reproducer *ir) {
  Goal goal = criterion_goal(work->criterion);
  bool is_about_output = !command_fails(work) &&
                         (goal == GOAL_PATTERNS || goal == GOAL_DIFFERENCE || goal == GOAL_COUNT);
  return ir->commands.command->kind == COMMAND_OPT && may_narrow(ir) && !is_about_output;
}

// A reference of another release may not know all the passes and parameters of the whole pipeline.
// So where the command fails by itself, the reference is asked only about the end result. It keeps
// a pipeline of its own only if it must, since that may never bring the code to the guilty pass.
static GBytes *locate_alone(Work *work, Commands *commands, GBytes *ir) {
  g_auto(Commands) cut = {command_copy(commands->command), NULL};
  g_autoptr(GBytes) text = locate_before_reducing(work, &cut, ir);
  g_autofree char *pipeline = opt_pipeline(cut.command);
  cut.reference = command_copy(commands->reference);
  opt_set_pipeline(cut.reference, pipeline);
  if (!probe(work, &cut, (Sample){text, &IR_LANGUAGE}))
    return locate_before_reducing(work, commands, ir);
  commands_replace(commands, &cut);
  return g_steal_pointer(&text);
}

void stage_find_optimiser_pass(Work *work, Reproducer *ir) {
  if (!may_cut_pipeline(work, ir))
    return;
  g_auto(Commands) commands = commands_copy(&ir->commands);
  bool alone = commands.reference && commands.reference->kind == COMMAND_OPT && command_fails(work);
  g_autoptr(GBytes) text =
      (alone ? locate_alone : locate_before_reducing)(work, &commands, ir->text);
  if (!work_read(work, ir, "", (Sample){text, &IR_LANGUAGE}, NULL))
    return;
  g_autofree char *passes = command_describe(commands.command, FLAG_SELECTS);
  if (!commands_equal(&commands, &ir->commands) && *passes)
    note(work->notes, NOTE_INFO, "reproduced with %s", passes);
  commands_replace(&ir->commands, &commands);
}

// Changes `ir` to `text`, and to commands without `flags`, if those still show the failure.
static bool try_without(Work *work, Reproducer *ir, GBytes *text, const char *const *flags) {
  g_auto(Commands) commands = commands_copy(&ir->commands);
  for (; *flags; flags++)
    commands_remove(&commands, *flags);
  Sample sample = {text, &IR_LANGUAGE};
  if (!text || !probe(work, &commands, sample) || !work_read(work, ir, "", sample, NULL))
    return false;
  commands_replace(&ir->commands, &commands);
  return true;
}

void stage_drop_target(Work *work, Reproducer *ir) {
  if (!may_cut_pipeline(work, ir) || !command_fails(work))
    return;
  bool may_go = !target_must_stay(work, &ir->commands);
  for (TargetPart part = DROP_CPU_AND_TRIPLE; may_go && part <= DROP_CPU; part++) {
    g_autoptr(GBytes) text = ir_without_target(ir->text, part);
    if (try_without(work, ir, text, WORDS("mtriple", "mcpu", "mattr")))
      return;
  }
  // It is enough that the IR names the triple.
  try_without(work, ir, ir->text, WORDS("mtriple"));
}
