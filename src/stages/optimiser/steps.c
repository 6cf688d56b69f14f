#include "stages/optimiser/steps.h"

#include <string.h>

// A line goes on with "12) GVNPass on f".
#define STEP_LINE "BISECT: running pass ("

void stop_after_step(Command *command, size_t step) {
  g_autofree char *limit = g_strdup_printf("%zu", step);
  command_set(command, "opt-bisect-limit", limit);
}

size_t last_step(const Run *run) {
  const char *line = g_strrstr(run->err->str, STEP_LINE);
  return line ? g_ascii_strtoull(line + strlen(STEP_LINE), NULL, 10) : 0;
}

Step find_step(const Run *run, size_t number) {
  g_autofree char *start = g_strdup_printf(STEP_LINE "%zu) ", number);
  const char *line = strstr(run->err->str, start);
  if (!line)
    return (Step){0};
  const char *rest = strchr(line, ')');
  g_autofree char *text = g_strndup(rest, strcspn(rest, "\n") + 1);
  g_auto(GStrv) parts = g_strsplit(text + strlen(") "), " on ", 2);
  Step step = {g_intern_string(parts[0]), 0};
  for (const char *at = run->err->str; (at = strstr(at, text)) < rest; at++)
    step.instance++;
  return step;
}

// A crash or a hang is mostly in the last step, which saves the bisection.
size_t find_guilty_step(size_t last, Answer (*ask)(size_t step, void *data), void *data) {
  Answer before_last = last > 0 ? ask(last - 1, data) : ANSWER_STOP;
  if (before_last == ANSWER_GOOD)
    return last;
  if (before_last == ANSWER_STOP || ask(0, data) != ANSWER_GOOD)
    return 0;
  Bounds found = bisect((Bounds){0, before_last == ANSWER_BAD ? last - 1 : last}, ask, data);
  return found.bad == found.good + 1 ? found.bad : 0;
}
