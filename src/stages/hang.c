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

// Learns afresh, with no timeout, and keeps what that shows. False if it shows nothing.
static bool learn_again(Work *work, const Reproducer *reproducer, const Test *test) {
  double timeout = runner_context(work->runner)->timeout;
  g_autoptr(Criterion) criterion = criterion_new(work->runner, test, NULL);
  Setup setup = criterion_setup(criterion, &reproducer->commands, reproducer->file);
  runner_set_timeout(work->runner, 0);
  if (!criterion_learn(criterion, &setup, "", reproducer->text, NULL)) {
    runner_set_timeout(work->runner, timeout);
    return false;
  }
  work_keep(work, g_steal_pointer(&criterion));
  work_record_cost(work, reproducer, criterion_original(work->criterion)->run);
  return true;
}

// True if the reduction now keeps something else: the failure in which the run ends, or a slow
// pass.
static bool doubt_hang(Work *work, Reproducer *reproducer) {
  if (criterion_original(work->criterion)->run->ending != ENDING_TIMEOUT)
    return false;
  double timeout = runner_context(work->runner)->timeout;
  double seconds = LONG_RUN_FLOOR + LONG_RUN_FACTOR * timeout;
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
  Test test = *criterion_test(work->criterion);
  test.slow = run_succeeded(response->run);
  const Reproducer *kept = test.slow ? &timed : reproducer;
  if ((test.slow && !has_timers) || !learn_again(work, kept, &test)) {
    note(work->notes, NOTE_INFO, "keeping only that it takes more than %g s", timeout);
    return false;
  }
  if (test.slow)
    commands_replace(&reproducer->commands, &timed.commands);
  commands_clear(&reproducer->all_flags);
  stage_carry_memory_limit(work, reproducer);
  return true;
}

void stage_doubt_hang(Work *work, Reproducer *reproducer) {
  doubt_hang(work, reproducer);
}

void stage_doubt_reduced_hang(Work *work, Reproducer *reproducer) {
  if (doubt_hang(work, reproducer) && !runner_is_late(work->runner))
    stage_reduce(work, reproducer);
}
