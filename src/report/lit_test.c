// The lit test that passes while the bug is there.
#include "base/error.h"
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

static bool all_hold(const GPtrArray *lists, const char *output) {
  for (guint i = 0; i < lists->len; i++)
    if (!checks_hold(lists->pdata[i], output))
      return false;
  return true;
}

// A test of a command that succeeds must fail on the right output. If the lists would hold for
// that, adds the code or else the messages. False if nothing tells the two apart.
static bool tell_from_right(GPtrArray *lists, const Reproduction *reproduction,
                            const Reproducer *reproducer, const Observation *wrong) {
  const Test *test = criterion_test(reproduction->criterion);
  g_auto(Observation) reference = {0};
  bool is_known = reproducer->commands.reference &&
                  observe_reference(reproduction, reproducer, &reference, NULL);
  g_autofree char *right =
      is_known ? g_strconcat(reference.err, reference.out, NULL) : g_strdup("");
  // With no reference, what --no-match misses could come to stand anywhere.
  bool is_anywhere = !is_known && test->no_match && *test->no_match;
  const char *code = wrong->response->run->out->str;
  if (is_anywhere || test->count || all_hold(lists, right))
    g_ptr_array_add(lists, checks_for_code(code, is_known ? reference.out : code));
  if (all_hold(lists, right))
    g_ptr_array_add(lists, checks_for_pattern("(?s).+", wrong));
  return !all_hold(lists, right);
}

// NULL if no checks would fail once the bug is fixed.
static GPtrArray *check_lists(const Reproduction *reproduction, const Reproducer *reproducer,
                              const Observation *observation) {
  const Criterion *criterion = reproduction->criterion;
  g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  const char *const *pattern = criterion_test(criterion)->match;
  for (; pattern && *pattern; pattern++)
    g_ptr_array_add(lists, checks_for_pattern(*pattern, observation));
  if (criterion_goal(criterion) == GOAL_SLOWNESS)
    g_ptr_array_add(lists, cost_checks(criterion, observation));
  else if (observation->signature->outcome == OUTCOME_SUCCESS &&
           !tell_from_right(lists, reproduction, reproducer, observation))
    return NULL;
  if (lists->len == 0)
    g_ptr_array_add(lists, checks_for_failure(observation));
  return g_steal_pointer(&lists);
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
  if (!lists) {
    fail(error, ERROR_NOT_INTERESTING,
         "%s is not written: no CHECK line would fail once the bug is fixed", path);
    return NULL;
  }
  bool is_slow = criterion_goal(reproduction->criterion) == GOAL_SLOWNESS;
  g_autofree char *remark =
      g_strdup_printf("FIXME: This test passes while the bug is there. Once it is fixed,\n%s.",
                      is_slow ? "remove -time-passes and check the output instead"
                              : CONVENTIONS[outcome].once_fixed);
  return lit_file_print(&(LitFile){reproducer, requirement(observation.signature, command),
                                   run->str, *observation.err ? "2>&1 |" : "|",
                                   (GArray **)lists->pdata, lists->len, remark});
}
