#include "blame/opt_bisect.h"

#include "base/rule.h"
#include "llc/passes.h"

static Command *with_limit(const Command *command, long limit) {
  Command *limited = command_copy(command);
  g_autofree char *value = g_strdup_printf("%ld", limit);
  command_set(limited, "opt-bisect-limit", value);
  return limited;
}

// What llc calls each step, in order: "Merge disjoint stack slots" or "stack-coloring".
static GPtrArray *list_steps(Checker *checker, const Command *command, Sample sample) {
  static Rule step = {.source = "(?m)^BISECT: running pass \\(\\d+\\) (.*?) on "};
  g_autoptr(Command) lister = with_limit(command, G_MAXINT - 1);
  Request request = {.command = lister, .text = sample.text, .suffix = sample.language->suffix};
  g_autoptr(Response) response =
      checker->error ? NULL : runner_run(checker->runner, &request, &checker->error);
  g_autofree char *text = g_utf8_make_valid(response ? response->run->err->str : "", -1);
  GPtrArray *steps = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match(rule_regex(&step), text, 0, &match);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL))
    g_ptr_array_add(steps, g_match_info_fetch(match, 1));
  return steps;
}

static Behaviour try_limit(Checker *checker, const Command *command, Sample sample, GBytes *rest,
                           size_t limit) {
  g_autoptr(Command) limited = with_limit(command, (long)limit);
  g_autoptr(GBytes) object = checker_compile(checker, limited, sample, false);
  return checker_check(checker, object, rest);
}

// Each function has the same steps, so the count of those before it tells the pass's instance.
static const char *point_of(const LlcPasses *passes, const GPtrArray *steps, size_t index) {
  const char *step = steps->pdata[index];
  g_autoptr(GPtrArray) points = g_ptr_array_new();
  for (size_t i = 0; i < passes->passes->len; i++) {
    const LlcPass *pass = llc_pass_at(passes, i);
    if (i != passes->selector &&
        (g_str_equal(pass->name, step) || g_strcmp0(pass->title, step) == 0))
      g_ptr_array_add(points, (void *)pass->point);
  }
  size_t earlier = 0;
  for (size_t i = 0; i < index; i++)
    earlier += g_str_equal(steps->pdata[i], step);
  return points->len > 0 ? points->pdata[earlier % points->len] : NULL;
}

const char *bisect_optimisations(Checker *checker, const Command *command, Sample sample,
                                 GBytes *rest) {
  g_autoptr(GPtrArray) steps = list_steps(checker, command, sample);
  size_t behaving = 0;
  size_t misbehaving = steps->len;
  if (steps->len == 0 || try_limit(checker, command, sample, rest, 0) != BEHAVES)
    return NULL;
  while (misbehaving - behaving > 1) {
    size_t middle = (behaving + misbehaving) / 2;
    Behaviour answer = try_limit(checker, command, sample, rest, middle);
    if (answer == CANNOT_TELL)
      return NULL;
    *(answer == BEHAVES ? &behaving : &misbehaving) = middle;
  }
  g_autoptr(LlcPasses) passes = llc_passes(checker->runner, command, &checker->error);
  return passes ? point_of(passes, steps, behaving) : NULL;
}
