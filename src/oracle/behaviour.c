#include "oracle/behaviour.h"

#include "base/error.h"

enum { STATUS_CANNOT_TELL = 125, SHOWN_LINES = 10 };
// How often each build is checked at the start, and how often before the script is called wrong.
enum { FIRST_CHECKS = 3, MOST_CHECKS = 8 };

void checker_clear(Checker *checker) {
  scratch_free(checker->folder);
  response_unref(checker->last);
  g_clear_error(&checker->error);
}

GBytes *checker_compile(Checker *checker, const Command *command, GBytes *text,
                        const Language *language, bool needed) {
  g_autoptr(Command) compiler = command_copy(command);
  command_set(compiler, "filetype", "obj");
  command_set(compiler, "o", "object");
  // With a pass left out, llc may never end. So only a needed object is waited for without limit.
  Request request = {.command = compiler,
                     .text = text,
                     .suffix = language->suffix,
                     .purpose = PURPOSE_PROBE,
                     .expected = needed ? 0 : DBL_MIN,
                     .wants_product = true};
  g_autoptr(Response) response =
      checker->error ? NULL : runner_run(checker->runner, &request, &checker->error);
  if (response && run_succeeded(response->run) && response->run->product)
    return g_bytes_ref(response->run->product);
  if (response && needed) {
    g_autofree char *line = command_line(command, NULL);
    g_autofree char *tail = run_output_tail(response->run, SHOWN_LINES);
    fail(&checker->error, ERROR_NOT_INTERESTING,
         "%s makes no object file; to reduce that failure, leave out `blame`:\n%s", line, tail);
  }
  return NULL;
}

Behaviour checker_check(Checker *checker, GBytes *first, GBytes *second) {
  GError **error = &checker->error;
  g_autofree char *one =
      first && !*error ? scratch_write(checker->folder, "1.o", first, error) : NULL;
  g_autofree char *other =
      one && second ? scratch_write(checker->folder, "2.o", second, error) : NULL;
  if (!one || *error)
    return CANNOT_TELL;
  g_autoptr(Command) script = command_verbatim(WORDS(checker->script, one, other));
  response_unref(checker->last);
  checker->last = runner_run(
      checker->runner,
      &(Request){.command = script, .start = START_FRESH, .expected = checker->expected}, error);
  checker->checks++;
  const Run *run = checker->last ? checker->last->run : NULL;
  if (!run || (run->ending == ENDING_EXIT && run->code == STATUS_CANNOT_TELL))
    return CANNOT_TELL;
  return run_succeeded(run) ? BEHAVES : MISBEHAVES;
}

void checker_fail_flaky(Checker *checker) {
  if (!checker->error)
    fail(&checker->error, ERROR_NOT_INTERESTING,
         "%s is flaky: it gave two answers for one build. Have it run the program often enough to "
         "be sure",
         checker->script);
}

static void explain(Checker *checker, const Behaviour answers[2], const Response *on_good) {
  const char *cause =
      "rejects both builds: it may be wrong, or the program may have a bug of its own";
  bool blames_bad = answers[1] == CANNOT_TELL && answers[0] != CANNOT_TELL;
  if (answers[0] == CANNOT_TELL || answers[1] == CANNOT_TELL)
    cause = blames_bad ? "exits with 125 on the bad build, so it cannot tell"
                       : "exits with 125 on the good build, so it cannot tell";
  else if (answers[0] == BEHAVES)
    cause = "accepts both builds: it may not use the object files that it is given";
  else if (answers[1] == BEHAVES)
    cause = "rejects the good build and accepts the bad: swap the commands";
  const Response *response = on_good && !blames_bad ? on_good : checker->last;
  g_autofree char *tail = run_output_tail(response->run, SHOWN_LINES);
  fail(&checker->error, ERROR_NOT_INTERESTING, "%s %s%s%s", checker->script, cause,
       *tail ? "\n" : "", tail);
}

bool checker_calibrate(Checker *checker, GBytes *good, GBytes *bad) {
  GBytes *const builds[2] = {good, bad};
  Behaviour answers[2] = {BEHAVES, MISBEHAVES};
  g_autoptr(Response) on_good = NULL;
  bool as_wanted = true;
  for (size_t round = 0; round < (as_wanted ? FIRST_CHECKS : MOST_CHECKS) && !checker->error;
       round++) {
    for (size_t i = good ? 0 : 1; i < 2; i++) {
      Behaviour answer = checker_check(checker, builds[i], NULL);
      if (round > 0 && answer != answers[i])
        checker_fail_flaky(checker);
      answers[i] = answer;
      if (round == 0 && !checker->error && checker->expected == 0)
        checker->expected = run_seconds(checker->last->run) + DBL_MIN;
      if (round == 0 && i == 0 && !checker->error)
        on_good = response_ref(checker->last);
    }
    as_wanted = answers[0] == BEHAVES && answers[1] == MISBEHAVES;
  }
  if (!checker->error && !as_wanted)
    explain(checker, answers, on_good);
  return !checker->error;
}
