// Keeps that the command and the reference both succeed, with different instructions.
#include "base/error.h"
#include "llc/code.h"
#include "oracle/goal.h"

static bool applies(G_GNUC_UNUSED const Criterion *criterion, const Setup *setup, const Run *run) {
  return setup->commands.reference && run_succeeded(run);
}

static bool check_contrast(const Criterion *criterion, const Run *run, const Run *reference,
                           GError **error) {
  if (run->truncated || reference->truncated)
    return fail(error, ERROR_INPUT, "the output is too large to compare; split the input first");
  return code_differs(run->out->str, reference->out->str) ||
         fail(error, ERROR_NOT_INTERESTING, "the instructions are the same %s",
              criterion->test.debug_invariance ? "without debug info"
              : criterion->test.of_pass        ? "without the pass"
                                               : "under both commands");
}

const GoalRules DIFFERENCE_RULES = {.goal = GOAL_DIFFERENCE,
                                    .applies = applies,
                                    .check_input = match_check_input,
                                    .accepts = match_accepts,
                                    .check_contrast = check_contrast};
