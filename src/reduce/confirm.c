#include "reduce/confirm.h"

#include "base/error.h"
#include "llc/build.h"
#include "reduce/languages.h"
#include "reduce/results.h"
#include "text/source.h"

static Verdict check_cold(const Driver *driver, GBytes *text, GError **error) {
  g_autoptr(Trial) trial = oracle_start_cold(driver->oracle, text);
  return trial_await(trial, error);
}

static bool was_learnt_warm(const Driver *driver) {
  return criterion_original(driver->config->criterion)->run->warm;
}

// VERDICT_PENDING, with `error` set, also if it turns out that only a warm llc shows the failure.
static Verdict check_input_cold(const Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  g_autoptr(GBytes) input = plain_text(config->input);
  Verdict verdict = check_cold(driver, input, error);
  bool never_seen_cold = config->is_derived || was_learnt_warm(driver);
  if (verdict == VERDICT_BORING && never_seen_cold && oracle_distrust(driver->oracle, verdict)) {
    fail(error, ERROR_NOT_INTERESTING, "only a warm llc shows the failure from this %s",
         config->language->name);
    return VERDICT_PENDING;
  }
  return verdict;
}

// With no candidate accepted, the result is still the user's own text: try it without comments.
static bool tidy_layout(Driver *driver, GError **error) {
  if (was_learnt_warm(driver) && check_input_cold(driver, error) == VERDICT_PENDING)
    return false;
  g_autoptr(GBytes) text = driver->config->language->print(driver->input);
  if (g_bytes_equal(text, driver->config->input))
    return true;
  Verdict verdict = check_cold(driver, text, error);
  Size size = results_last(driver->results)->size;
  size.bytes = g_bytes_get_size(text);
  if (verdict == VERDICT_INTERESTING)
    return driver_accept(driver, text, size, error);
  if (verdict != VERDICT_PENDING)
    note(driver->notes, NOTE_WARNING,
         "nothing could be removed: the test rejects the input once its comments and spacing are "
         "gone");
  return verdict != VERDICT_PENDING;
}

// Drops the best result, and those before it, up to the last that passes a new trial.
static bool go_back(Driver *driver, Trial *(*start)(Oracle *, GBytes *), GError **error) {
  GArray *results = driver->results;
  guint kept = results->len - 1;
  for (; kept > 1; kept--) {
    g_autoptr(Trial) trial = start(driver->oracle, g_array_index(results, Accepted, kept - 1).text);
    Verdict verdict = trial_await(trial, error);
    if (verdict == VERDICT_PENDING)
      return false;
    if (verdict == VERDICT_INTERESTING)
      break;
  }
  g_array_set_size(results, kept);
  return driver_publish(driver, error);
}

typedef enum { NEXT_FAIL, NEXT_FINISH, NEXT_SEARCH } Next;

// After the best result has failed its cold check.
static Next recover(Driver *driver, Verdict verdict, GError **error) {
  const Command *command = driver->config->commands.command;
  if (llc_has_changed(driver->runner, command)) {
    note(driver->notes, NOTE_WARNING,
         "%s changed during the reduction; the result fails under its earlier build only",
         command_program(command));
    return NEXT_FINISH;
  }
  Verdict of_input = check_input_cold(driver, error);
  if (of_input == VERDICT_PENDING)
    return NEXT_FAIL;
  if (of_input != VERDICT_INTERESTING || !oracle_distrust(driver->oracle, verdict)) {
    note(driver->notes, NOTE_WARNING,
         "the test is flaky, or has changed: it accepted the result, and now rejects it%s; try "
         "--repeat=N",
         of_input == VERDICT_INTERESTING ? "" : " and the input too");
    return NEXT_FINISH;
  }
  note(driver->notes, NOTE_INFO,
       "the result failed its last check; going on from an earlier one, without shortcuts");
  return go_back(driver, oracle_start_cold, error) ? NEXT_SEARCH : NEXT_FAIL;
}

static GBytes *print_control(const Driver *driver, const void *model) {
  const Language *language = driver->config->language;
  const char *function = criterion_original(driver->config->criterion)->signature->function;
  const void *control = language->control(model, driver->input, function);
  if (!control)
    return NULL;
  GBytes *printed = language->print(control);
  language->unref(control);
  return printed;
}

static GBytes *make_control(GBytes *text, void *data) {
  const Driver *driver = data;
  const Language *language = driver->config->language;
  const void *model = language->parse("", text, NULL);
  if (!model)
    return NULL;
  GBytes *printed = print_control(driver, model);
  language->unref(model);
  return printed;
}

static Response *run_control(const Driver *driver, GBytes *control, GError **error) {
  const ReduceConfig *config = driver->config;
  Setup setup = language_setup(config->language, &config->commands, config->criterion);
  Request request = criterion_request(config->criterion, &setup, control);
  return runner_run(driver->runner, &request, error);
}

// After the best result's control has run without the failure. That is no fault if the input's own
// control does too: then the failure needs something that the user wrote and a control takes away.
static Next require_control(Driver *driver, GError **error) {
  g_autoptr(GBytes) control = print_control(driver, driver->input);
  g_autoptr(Response) response = control ? run_control(driver, control, error) : NULL;
  if (control && !response)
    return NEXT_FAIL;
  if ((response && criterion_lacks(driver->config->criterion, response)) ||
      !oracle_require_control(driver->oracle, make_control, driver))
    return NEXT_FINISH;
  note(driver->notes, NOTE_DETAIL,
       "the result fails only for what was taken from it; going on from an earlier one");
  return go_back(driver, oracle_start, error) ? NEXT_SEARCH : NEXT_FAIL;
}

// Few results fail for a reason of our own making, so only the last is checked. If it does, the
// search goes back, and from then on checks each.
static Next check_control(Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  if (!config->language->control || criterion_goal(config->criterion) != GOAL_FAILURE ||
      runner_is_late(driver->runner))
    return NEXT_FINISH;
  g_autoptr(GBytes) control = make_control(results_last(driver->results)->text, driver);
  if (!control)
    return NEXT_FINISH;
  g_autoptr(Response) response = run_control(driver, control, error);
  if (!response)
    return NEXT_FAIL;
  if (criterion_accepts(config->criterion, response))
    driver->control = g_steal_pointer(&control);
  return criterion_lacks(config->criterion, response) ? require_control(driver, error)
                                                      : NEXT_FINISH;
}

// The cold run takes longest, so it goes on while the control is checked.
static Next check_best(Driver *driver, GError **error) {
  g_clear_pointer(&driver->control, g_bytes_unref);
  if (driver->results->len == 1)
    return tidy_layout(driver, error) ? NEXT_FINISH : NEXT_FAIL;
  GBytes *best = results_last(driver->results)->text;
  g_autoptr(Trial) cold = oracle_start_cold(driver->oracle, best);
  Next next = check_control(driver, error);
  if (next != NEXT_FINISH)
    return next;
  Verdict verdict = trial_await(cold, error);
  if (verdict == VERDICT_BORING)
    verdict = oracle_retry(driver->oracle, best, error);
  if (verdict == VERDICT_PENDING)
    return NEXT_FAIL;
  return verdict == VERDICT_INTERESTING ? NEXT_FINISH : recover(driver, verdict, error);
}

bool search_until_confirmed(Driver *driver, GError **error) {
  Next next = NEXT_SEARCH;
  while (next == NEXT_SEARCH && driver_search(driver, error))
    next = check_best(driver, error);
  return next == NEXT_FINISH && (!runner_is_late(driver->runner) ||
                                 fail(error, ERROR_OUT_OF_TIME, "reached the time limit"));
}
