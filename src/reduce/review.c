// Few candidates are invalid although the test's llc has read them, and few fail only for what the
// reduction took from them. So the search does not ask. If its result proves to be one of those, it
// starts again, and this time asks of every candidate.
#include "reduce/review.h"

#include "base/error.h"

// What the review may take past the time limit.
enum { REVIEW_SECONDS = 3 };

GBytes *make_control(GBytes *text, void *driver) {
  const ReduceConfig *config = ((const Driver *)driver)->config;
  const Language *language = config->language;
  const char *function = criterion_original(config->criterion)->signature->function;
  const void *model =
      criterion_goal(config->criterion) == GOAL_FAILURE ? language->parse("", text, NULL) : NULL;
  const void *control =
      model ? language->control(model, ((const Driver *)driver)->input, function) : NULL;
  GBytes *printed = control ? language->print(control) : NULL;
  g_clear_pointer(&control, language->unref);
  g_clear_pointer(&model, language->unref);
  return printed;
}

// With no candidate accepted, the result is still the user's own text: try it without comments.
static bool tidy_layout(Driver *driver, GError **error) {
  g_autoptr(GBytes) text = driver->config->language->print(driver->input);
  Accepted tidy = {text, driver->best.size};
  tidy.size.bytes = g_bytes_get_size(text);
  if (g_bytes_equal(text, driver->best.text))
    return true;
  Verdict verdict = oracle_judge(driver->oracle, text, error);
  if (verdict == VERDICT_INTERESTING)
    return driver_accept(driver, &tidy, error);
  if (verdict != VERDICT_PENDING)
    note(driver->notes, NOTE_WARNING,
         "nothing could be removed: the test rejects the input once its comments and spacing are "
         "gone");
  return verdict != VERDICT_PENDING;
}

// Nothing is asked of a result that the start does not meet itself. If the start's control lacks
// the failure, that needs something which the user wrote and which a control takes away.
static Verdict judge_best(Driver *driver, GError **error) {
  Oracle *oracle = driver->oracle;
  oracle_be_thorough(oracle, make_control, driver);
  Verdict verdict = oracle_judge(oracle, driver->best.text, error);
  if (verdict == VERDICT_PENDING || verdict == VERDICT_INTERESTING)
    return verdict;
  if (!driver_check_start(driver, error) ||
      (verdict = oracle_judge(oracle, driver->start.text, error)) == VERDICT_PENDING)
    return VERDICT_PENDING;
  if (verdict == VERDICT_BORING)
    oracle_be_thorough(oracle, NULL, NULL);
  return oracle_judge(oracle, driver->best.text, error);
}

static bool review(Driver *driver, GError **error) {
  if (driver->best.text == driver->start.text)
    return tidy_layout(driver, error);
  Verdict verdict = judge_best(driver, error);
  if (verdict == VERDICT_PENDING || verdict == VERDICT_INTERESTING)
    return verdict == VERDICT_INTERESTING;
  note(driver->notes, NOTE_DETAIL,
       "the result is invalid, or fails only for what was taken from it; searching again");
  return driver_accept(driver, &driver->start, error) && driver_search(driver, error);
}

bool search_and_review(Driver *driver, GError **error) {
  if (!driver_search(driver, error))
    return false;
  gint64 deadline = driver->schedule.deadline;
  runner_allow(driver->runner, REVIEW_SECONDS);
  return review(driver, error) && (!deadline || g_get_monotonic_time() < deadline ||
                                   fail(error, ERROR_OUT_OF_TIME, "reached the time limit"));
}
