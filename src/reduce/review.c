// Few candidates are invalid although the test's llc has read them, and few fail only for what the
// reduction took from them. So the search does not ask. If its result proves to be one of those, it
// goes back to the last result that is not, and from there on asks of every candidate.
#include "reduce/review.h"

#include "base/error.h"
#include "reduce/results.h"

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
  Accepted tidy = {text, results_last(driver->results)->size};
  tidy.size.bytes = g_bytes_get_size(text);
  if (g_bytes_equal(text, results_last(driver->results)->text))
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

static Verdict judge_result(const Driver *driver, guint index, GError **error) {
  return oracle_judge(driver->oracle, g_array_index(driver->results, Accepted, index).text, error);
}

// Nothing is asked of a result that the input does not meet itself. If the input's control lacks
// the failure, that needs something which the user wrote and which a control takes away.
static bool forgive_faults_of_input(Driver *driver, GError **error) {
  Verdict verdict =
      driver_check_start(driver, error) ? judge_result(driver, 0, error) : VERDICT_PENDING;
  if (verdict == VERDICT_BORING)
    oracle_be_thorough(driver->oracle, NULL, NULL);
  return verdict != VERDICT_PENDING;
}

// Drops results until the last passes the review.
static bool go_back(Driver *driver, GError **error) {
  GArray *results = driver->results;
  Verdict verdict = VERDICT_BORING;
  while (results->len > 1 && (verdict = judge_result(driver, results->len - 1, error)) &&
         verdict != VERDICT_INTERESTING)
    g_array_set_size(results, results->len - 1);
  return verdict != VERDICT_PENDING && driver_publish(driver, error);
}

static bool review(Driver *driver, GError **error) {
  if (driver->results->len == 1)
    return tidy_layout(driver, error);
  oracle_be_thorough(driver->oracle, make_control, driver);
  guint count = driver->results->len;
  Verdict verdict = judge_result(driver, count - 1, error);
  if (verdict == VERDICT_PENDING || verdict == VERDICT_INTERESTING)
    return verdict == VERDICT_INTERESTING;
  if (!forgive_faults_of_input(driver, error) || !go_back(driver, error))
    return false;
  if (driver->results->len == count)
    return true;
  note(driver->notes, NOTE_DETAIL,
       "the result is invalid, or fails only for what was taken from it; going on from an earlier "
       "one");
  return driver_search(driver, error);
}

bool search_and_review(Driver *driver, GError **error) {
  if (!driver_search(driver, error))
    return false;
  gint64 deadline = driver->schedule.deadline;
  runner_allow(driver->runner, REVIEW_SECONDS);
  return review(driver, error) && (!deadline || g_get_monotonic_time() < deadline ||
                                   fail(error, ERROR_OUT_OF_TIME, "reached the time limit"));
}
