// Keeps that a pattern matches more often in the command's output than in the reference's.
#include "base/error.h"
#include "oracle/goal.h"

static bool applies(const Criterion *criterion, G_GNUC_UNUSED const Setup *setup, const Run *run) {
  return criterion->counted && run_succeeded(run);
}

static size_t count_matches(const Criterion *criterion, const Run *run) {
  return pattern_count(criterion->counted, run->out) + pattern_count(criterion->counted, run->err);
}

static bool check_contrast(const Criterion *criterion, const Run *run, const Run *reference,
                           GError **error) {
  size_t first = count_matches(criterion, run);
  size_t second = count_matches(criterion, reference);
  return first > second ||
         fail(error, ERROR_NOT_INTERESTING,
              "'%s' matches %zu times in the first command's output, and %zu in the second's",
              criterion->test->count, first, second);
}

const GoalRules COUNT_RULES = {GOAL_COUNT, applies, match_check_input, match_accepts,
                               check_contrast};
