// Keeps that one pass takes most of the time, by the timers of llc or opt.
#include "base/error.h"
#include "llc/timers.h"
#include "oracle/goal.h"

// Long enough to measure, and far longer than any pass takes on a small function.
#define LEAST_SECONDS 0.02
// On the input. Two passes may well be slow together.
#define LEAST_SHARE (1.0 / 3)
// Of its share on the input, the pass must keep so much.
#define SHARE_KEPT 0.75
// The pass must take so many times as long as under the reference.
#define LEAST_RATIO 2

// What each margin asks, as parts of LEAST_SECONDS and of the share that is to be kept.
static const struct {
  double seconds;
  double share;
} MARGINS[] = {[MARGIN_WIDE] = {1, 1}, [MARGIN_NARROW] = {0.75, 0.9}, [MARGIN_NONE] = {0.25, 0.5}};

static bool applies(const Criterion *criterion, G_GNUC_UNUSED const Setup *setup, const Run *run) {
  return criterion->test.slow && run_succeeded(run);
}

static bool check_input(const Criterion *criterion, const Setup *setup, const Response *response,
                        GError **error) {
  PassTime slowest = timers_slowest(response->run);
  double whole = response->run->cpu_seconds;
  if (slowest.seconds < MARGINS[MARGIN_NARROW].seconds * LEAST_SECONDS)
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

static bool has_margin(const Criterion *criterion, const Response *response, Margin margin) {
  PassTime time = timers_find(response->run, criterion->costly_pass);
  return time.seconds >= MARGINS[margin].seconds * LEAST_SECONDS &&
         time.share >= MARGINS[margin].share * criterion->least_share;
}

static bool accepts(const Criterion *criterion, const Response *response) {
  return has_margin(criterion, response, MARGIN_NONE) && match_accepts(criterion, response);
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
