// Keeps that one pass takes most of the time, by the timers of llc or opt.
//
// Times vary from run to run, and a search favours the runs that happened to be slow. So a step
// must clear the limits, while a text that has once been accepted may fall well short of them.
#include "base/error.h"
#include "llc/timers.h"
#include "oracle/goal.h"

// Long enough to measure, and far longer than any pass takes on a small function.
#define LEAST_SECONDS 0.05
// On the input. Two passes may well be slow together.
#define LEAST_SHARE (1.0 / 3)
// Of its share on the input, the pass must keep so much.
#define SHARE_KEPT 0.75
// Of those two limits, what is asked of a text that has once been accepted.
#define SECONDS_AGAIN 0.3
#define SHARE_AGAIN 0.6
// The pass must take so many times as long as under the reference.
#define LEAST_RATIO 2

static bool applies(const Criterion *criterion, G_GNUC_UNUSED const Setup *setup, const Run *run) {
  return criterion->test->slow && run_succeeded(run);
}

static bool check_input(const Criterion *criterion, const Setup *setup, const Response *response,
                        GError **error) {
  PassTime slowest = timers_slowest(response->run);
  double whole = response->run->cpu_seconds;
  if (slowest.seconds < LEAST_SECONDS / 2)
    return fail(error, ERROR_NOT_INTERESTING,
                "no pass is slow: none takes more than %.3f s of %.3f s", slowest.seconds, whole);
  if (slowest.share < LEAST_SHARE)
    return fail(error, ERROR_NOT_INTERESTING,
                "no pass takes most of the time: the slowest is '%s', with %.0f%%", slowest.pass,
                100 * slowest.share);
  // A second is left for starting llc and for its timers.
  if (slowest.seconds / slowest.share < (whole - 1) * LEAST_SHARE)
    return fail(error, ERROR_NOT_INTERESTING,
                "most of the time goes to no pass, but to such work as reading the input");
  return match_check_input(criterion, setup, response, error);
}

static void learn(Criterion *criterion) {
  PassTime slowest = timers_slowest(criterion->original->run);
  criterion->costly_pass = slowest.pass;
  criterion->least_share = SHARE_KEPT * slowest.share;
  criterion->failure = g_strdup_printf("slow in '%s'", slowest.pass);
  note(&runner_context(criterion->runner)->notes, NOTE_INFO,
       "keeping this slow pass: '%s' takes %.2f s, %.0f%% of the time", slowest.pass,
       slowest.seconds, 100 * slowest.share);
}

static bool accepts(const Criterion *criterion, const Response *response) {
  PassTime time = timers_find(response->run, criterion->costly_pass);
  return time.seconds >= SECONDS_AGAIN * LEAST_SECONDS &&
         time.share >= SHARE_AGAIN * criterion->least_share && match_accepts(criterion, response);
}

static bool has_margin(const Criterion *criterion, const Response *response) {
  PassTime time = timers_find(response->run, criterion->costly_pass);
  return time.seconds >= LEAST_SECONDS && time.share >= criterion->least_share;
}

static double cost(const Criterion *criterion, const Run *run) {
  return timers_find(run, criterion->costly_pass).seconds;
}

static bool check_contrast(const Criterion *criterion, const Run *run, const Run *reference,
                           GError **error) {
  double first = cost(criterion, run);
  double second = cost(criterion, reference);
  return first > LEAST_RATIO * second ||
         fail(error, ERROR_NOT_INTERESTING,
              "'%s' is slow under both commands: it takes %.2f s and %.2f s",
              criterion->costly_pass, first, second);
}

const GoalRules SLOWNESS_RULES = {.goal = GOAL_SLOWNESS,
                                  .applies = applies,
                                  .check_input = check_input,
                                  .accepts = accepts,
                                  .check_contrast = check_contrast,
                                  .learn = learn,
                                  .has_margin = has_margin,
                                  .cost = cost};
