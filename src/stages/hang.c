// A run that outlasts the timeout may be a hang, or only slow. To keep "it outlasts the timeout" of
// a slow one would take that long for each test, and end at an input that barely does.
#include "stages/stages.h"

enum { LONG_RUN_FACTOR = 10, LONG_RUN_FLOOR = 1 };

// The cold run that a criterion would learn from, but with so many seconds.
static Response *run_long(Work *work, const Reproducer *reproducer, double seconds) {
  double timeout = runner_context(work->runner)->timeout;
  Request request = work_request(work, &reproducer->commands, sample_of(reproducer));
  request.start = START_COLD;
  request.accepts = NULL;
  runner_enter(work->runner, "waiting to see if it is a hang");
  runner_set_timeout(work->runner, seconds);
  Response *response = runner_run(work->runner, &request, &work->error);
  runner_set_timeout(work->runner, timeout);
  return response;
}

// Changes what the reduction keeps, if some pass is slow on `timed`.
static bool keep_slowness(Work *work, const Reproducer *timed) {
  double timeout = runner_context(work->runner)->timeout;
  Test test = *criterion_test(work->criterion);
  test.slow = true;
  g_autoptr(Criterion) criterion = criterion_new(work->runner, &test, NULL);
  Setup setup = criterion_setup(criterion, &timed->commands, timed->file);
  runner_set_timeout(work->runner, 0);
  if (!criterion_learn(criterion, &setup, "", timed->text, NULL)) {
    runner_set_timeout(work->runner, timeout);
    return false;
  }
  work_keep(work, g_steal_pointer(&criterion));
  work_record_cost(work, timed, criterion_original(work->criterion)->run);
  return true;
}

// True if the reduction now keeps a slow pass.
static bool doubt_hang(Work *work, Reproducer *reproducer) {
  if (criterion_original(work->criterion)->run->ending != ENDING_TIMEOUT)
    return false;
  double seconds = LONG_RUN_FLOOR + LONG_RUN_FACTOR * runner_context(work->runner)->timeout;
  g_auto(Reproducer) timed = reproducer_copy(reproducer);
  bool has_timers = commands_add_timers(&timed.commands);
  g_autoptr(Response) response = run_long(work, &timed, seconds);
  bool hangs = response && response->run->ending == ENDING_TIMEOUT;
  work->reproduction->hang_seconds = hangs ? seconds : 0;
  if (!response || hangs)
    return false;
  g_autofree char *ending = run_describe_ending(response->run);
  note(work->notes, NOTE_INFO, "this is slow, but no hang: it ends after %.1f s, with %s",
       run_seconds(response->run), ending);
  if (!has_timers || !run_succeeded(response->run) || !keep_slowness(work, &timed))
    return false;
  commands_replace(&reproducer->commands, &timed.commands);
  commands_clear(&reproducer->all_flags);
  return true;
}

void stage_doubt_hang(Work *work, Reproducer *reproducer) {
  doubt_hang(work, reproducer);
}

void stage_doubt_reduced_hang(Work *work, Reproducer *reproducer) {
  if (doubt_hang(work, reproducer) && !runner_is_late(work->runner))
    stage_reduce(work, reproducer);
}
