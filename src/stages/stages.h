// The stages, in the order of their table in pipeline.c.
//
// A stage gets a copy of the last confirmed reproducer, and changes it into the next. One that does
// not apply, or cannot go on, leaves it as it is. A stage saves nothing and confirms nothing.
#pragma once

#include "stages/work.h"

// learn.c. Comes before the table: it makes the first reproducer from the user's input, and has the
// criterion learn from that.
void stage_learn(Work *work, Reproducer *first);
// run/learn.c. The same for a program that is to be run. Fails unless the compiler is to blame.
void stage_learn_program(Work *work, Reproducer *first);

// documents.c. A MIR document without machine functions becomes IR, so that a run can go on from
// the result of one that was stopped.
void stage_unwrap_ir(Work *work, Reproducer *mir);

// hang.c. Gives a hang far longer than the timeout. If it then fails, that failure is kept. If it
// succeeds, the reduction goes on as with --slow. The second is for a hang that has been reduced,
// and then reduces it anew.
void stage_doubt_hang(Work *work, Reproducer *reproducer);
void stage_doubt_reduced_hang(Work *work, Reproducer *reproducer);

// memory_limit.c, for a command that runs out of memory. The first gives the command the user's
// limit, and the second lowers that. The third comes after the search: it measures what the result
// needs, and leaves room below that.
void stage_carry_memory_limit(Work *work, Reproducer *first);
void stage_lower_memory_limit(Work *work, Reproducer *reproducer);
void stage_measure_memory(Work *work, Reproducer *reproducer);

// optimiser/stages.c. Cuts opt's pipeline to the fewest passes, and moves to the IR before them.
void stage_find_optimiser_pass(Work *work, Reproducer *ir);

// run/close.c. From the whole program to one call that goes wrong, in CALL_LANGUAGE.
void stage_close(Work *work, Reproducer *program);

// reduce.c. Both search to a fixed point. The second first isolates the failing function.
void stage_reduce_call(Work *work, Reproducer *call);
void stage_reduce(Work *work, Reproducer *reproducer);

// reduce.c. Less IR needs fewer of opt's passes, and those can in turn need less IR.
void stage_narrow_pipeline(Work *work, Reproducer *ir);

// target_flags.c. Drops the flags that the failure does not need. No edit may follow, unless it
// starts from `all_flags`: the result could come to fail for the lack of a flag.
void stage_narrow_flags(Work *work, Reproducer *reproducer);

// optimiser/stages.c. A failure of opt that shows without a target gives a test that any build of
// LLVM can run.
void stage_drop_target(Work *work, Reproducer *ir);

// to_mir.c. Finds the failing pass, and prints the MIR from just before it.
void stage_locate(Work *work, Reproducer *ir);

// target_flags.c. Moves the choice of target from the module to the commands.
void stage_lift_target(Work *work, Reproducer *mir);

// reduce.c. Less MIR needs fewer passes, and those can in turn need less MIR.
void stage_narrow_passes(Work *work, Reproducer *mir);

// first_difference.c. Where code is compared, names the pass after which it differs.
void stage_find_first_difference(Work *work, Reproducer *result);

// without_pass.c. Changes nothing, but says if --match holds on the result without -run-pass too.
void stage_warn_of_idle_pass(Work *work, Reproducer *mir);
Command *command_without_passes(const Command *command);

// reduce.c. Replaces the user's names in a result whose search was cut short.
void stage_rename(Work *work, Reproducer *reproducer);

// run/blame.c. Finds the pass that breaks the result, and the value that is wrong.
void stage_blame(Work *work, Reproducer *program);

// documents.c. IR goes into a MIR document, if MIR is wanted and none shows the failure.
void stage_wrap_ir(Work *work, Reproducer *ir);

// Whether the commands are ours to change. Those that the user typed for MIR are, with --narrow.
static inline bool may_narrow(const Reproducer *reproducer) {
  return reproducer->commands.command->tidy;
}

// Whether the command is an opt whose passes are ours to choose.
bool may_cut_pipeline(const Work *work, const Reproducer *ir);

static inline bool wants_mir(const PipelineConfig *config) {
  return !config->ir_result || config->also_mir;
}
