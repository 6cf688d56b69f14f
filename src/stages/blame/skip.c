#include "stages/blame/skip.h"

#include "base/rule.h"

enum { NO_LIMIT = 1 << 30 };

typedef struct {
  Checker *checker;
  const Command *command;
  Behaviour (*try_limited)(const Command *limited, void *data);
  void *data;
} Search;

void skipped_clear(Skipped *skipped) {
  g_free(skipped->pass);
}

static Command *with_limit(const Command *command, size_t limit) {
  g_autofree char *number = g_strdup_printf("%zu", limit);
  Command *limited = command_copy(command);
  command_set(limited, "opt-bisect-limit", number);
  return limited;
}

Answer answer_of(const Checker *checker, Behaviour behaviour) {
  if (behaviour == CANNOT_TELL)
    return checker->error ? ANSWER_STOP : ANSWER_UNKNOWN;
  return behaviour == BEHAVES ? ANSWER_GOOD : ANSWER_BAD;
}

static Answer try_limit(size_t limit, void *data) {
  const Search *search = data;
  g_autoptr(Command) limited = with_limit(search->command, limit);
  return answer_of(search->checker, search->try_limited(limited, search->data));
}

// "PASS on UNIT" for each run, in order.
static GPtrArray *list_runs(Checker *checker, const Command *command, Sample sample) {
  static Rule running = {.source = "^BISECT: running pass \\(\\d+\\) (.* on .*)"};
  g_autoptr(Command) lister = with_limit(command, NO_LIMIT);
  Request request = {.command = lister,
                     .text = sample.text,
                     .suffix = sample.language->suffix,
                     .purpose = PURPOSE_PROBE};
  g_autoptr(Response) response =
      checker->error ? NULL : runner_run(checker->runner, &request, &checker->error);
  // Where the middle of the list is cut out, no number can be told.
  bool is_whole = response && !response->run->truncated;
  g_auto(GStrv) lines = g_strsplit(is_whole ? response->run->err->str : "", "\n", 0);
  GPtrArray *runs = g_ptr_array_new_with_free_func(g_free);
  for (char **line = lines; *line; line++) {
    char *run = rule_capture(&running, *line);
    if (run)
      g_ptr_array_add(runs, run);
  }
  return runs;
}

Skipped find_needed_run(Checker *checker, const Command *command, Sample sample,
                        Behaviour (*try_limited)(const Command *limited, void *data), void *data) {
  Search search = {checker, command, try_limited, data};
  g_autoptr(GPtrArray) runs = list_runs(checker, command, sample);
  if (runs->len == 0 || try_limit(0, &search) != ANSWER_GOOD)
    return (Skipped){0};
  Bounds found = bisect((Bounds){0, runs->len}, try_limit, &search);
  if (found.bad != found.good + 1 || try_limit(found.bad, &search) != ANSWER_BAD)
    return (Skipped){0};
  const char *run = runs->pdata[found.good];
  const char *on = strstr(run, " on ");
  Skipped skipped = {g_strndup(run, (size_t)(on - run)), 0};
  for (size_t i = 0; i < found.good; i++)
    skipped.instance += g_str_equal(runs->pdata[i], run);
  return skipped;
}
