// The lit test that passes while the bug is there.
#include "report/cost.h"
#include "report/doubt.h"
#include "report/lit_file.h"
#include "report/miscompile.h"
#include "report/polish.h"

#include <math.h>

static const struct {
  const char *runner;
  const char *once_fixed;
} CONVENTIONS[] = {
    [OUTCOME_SUCCESS] = {"", "make the CHECK lines expect the right output"},
    [OUTCOME_ERROR] = {"not ", "remove \"not\" and check the output instead"},
    [OUTCOME_SIGNAL] = {"not --crash ", "remove \"not --crash\" and check the output instead"},
    [OUTCOME_HANG] = {"not ", "remove \"not timeout\" and check the output instead"},
};

static const char *requirement(const Signature *signature, const Command *command) {
  const Safeguard *safeguard = safeguard_behind(signature->message);
  if (safeguard)
    return safeguard->lit_feature;
  return command_find(command, "debug") || command_find(command, "debug-only") ? "asserts" : NULL;
}

static GArray *checks_for_difference(const Reproduction *reproduction, const Reproducer *reproducer,
                                     const Observation *observation) {
  g_auto(Observation) reference = {0};
  bool has_reference = observe_reference(reproduction, reproducer, &reference, NULL);
  return checks_for_code(observation->response->run->out->str,
                         has_reference ? reference.response->run->out->str : NULL);
}

static GPtrArray *check_lists(const Reproduction *reproduction, const Reproducer *reproducer,
                              const Observation *observation) {
  const Criterion *criterion = reproduction->criterion;
  GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  Goal goal = criterion_goal(criterion);
  if (goal == GOAL_DIFFERENCE || goal == GOAL_COUNT)
    g_ptr_array_add(lists, checks_for_difference(reproduction, reproducer, observation));
  if (goal == GOAL_SLOWNESS)
    g_ptr_array_add(lists, cost_checks(criterion, observation));
  const char *const *pattern = criterion_test(criterion)->match;
  for (; pattern && *pattern; pattern++)
    g_ptr_array_add(lists, checks_for_pattern(*pattern, observation));
  if (lists->len == 0 && observation->signature->outcome != OUTCOME_SUCCESS)
    g_ptr_array_add(lists, checks_for_failure(observation));
  return lists;
}

GBytes *report_lit_test(const Reproduction *reproduction, const char *path, GError **error) {
  if (criterion_goal(reproduction->criterion) == GOAL_WRONG_RESULT)
    return miscompile_lit_test(reproduction, error);
  g_auto(Reproducer) polished =
      polish_commands(reproduction->criterion, reproducer_for(reproduction, path));
  const Reproducer *reproducer = &polished;
  g_auto(Observation) observation = {0};
  if (!observe(reproduction, reproducer, &observation, error))
    return NULL;
  Outcome outcome = observation.signature->outcome;
  g_autoptr(Command) command = command_for_file(reproducer, reproducer->commands.command, path);
  g_autofree char *line = lit_command(command);
  g_autoptr(GString) run = g_string_new(CONVENTIONS[outcome].runner);
  if (outcome == OUTCOME_HANG)
    g_string_append_printf(run, "timeout %.0f ", ceil(observation.response->timeout));
  g_string_append(run, line);
  // llc would write beside the test.
  if (command->kind == COMMAND_LLC && !command_find(command, "o"))
    g_string_append(run, " -o /dev/null");
  g_autoptr(GPtrArray) lists = check_lists(reproduction, reproducer, &observation);
  bool is_slow = criterion_goal(reproduction->criterion) == GOAL_SLOWNESS;
  g_autofree char *remark =
      g_strdup_printf("FIXME: This test passes while the bug is there. Once it is fixed,\n%s.",
                      is_slow ? "remove -time-passes and check the output instead"
                              : CONVENTIONS[outcome].once_fixed);
  return lit_file_print(&(LitFile){reproducer, requirement(observation.signature, command),
                                   run->str, *observation.err ? "2>&1 |" : "|",
                                   (GArray **)lists->pdata, lists->len, remark});
}
