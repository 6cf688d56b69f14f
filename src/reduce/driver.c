#include "reduce/driver.h"

#include "base/error.h"
#include "reduce/results.h"

bool driver_publish(const Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  const Accepted *best = results_last(driver->results);
  g_array_append_vals(config->statistics->history,
                      &(Milestone){runner_seconds(driver->runner), best->size}, 1);
  return !config->save || config->save(best->text, config->save_data, error);
}

bool driver_accept(const Driver *driver, GBytes *text, Size size, GError **error) {
  results_add(driver->results, text, size);
  return driver_publish(driver, error);
}

static Step *follow(const Step *step, bool accepted, void *data) {
  const Driver *driver = data;
  return (Step *)(step ? schedule_next(&driver->schedule, (const Candidate *)step, accepted)
                       : schedule_first(&driver->schedule, driver->start));
}

static void free_step(Step *step) {
  candidate_free((Candidate *)step);
}

static bool commit(const Step *step, const Trial *trial, void *data, GError **error) {
  static const char *const VERDICTS[] = {"pending", "accepted", "rejected", "invalid"};
  Driver *driver = data;
  const ReduceConfig *config = driver->config;
  const Candidate *candidate = (const Candidate *)step;
  const Size size = candidate->result.weight.size;
  Verdict verdict = trial_verdict(trial);
  PassStatistics *pass =
      statistics_of(config->statistics, config->language, driver->schedule.passes[candidate->pass]);
  pass->candidates++;
  pass->cache_hits += trial_was_cached(trial);
  pass->invalid += verdict == VERDICT_INVALID;
  pass->seconds += runner_seconds(driver->runner) - driver->last_commit;
  driver->last_commit = runner_seconds(driver->runner);
  if (verdict == VERDICT_INVALID && config->search.abort_on_invalid)
    return fail(error, ERROR_INPUT, "the pass '%s' made an invalid candidate", pass->name);
  note(driver->notes, NOTE_DETAIL,
       "round %zu, %s, items %zu to %zu of %zu: %s%s (%zu blocks, %zu instructions, %zu bytes)",
       candidate->round + 1, pass->name, sweep_first(&candidate->sweep) + 1, candidate->sweep.end,
       item_total(candidate->counts), VERDICTS[verdict], trial_was_cached(trial) ? " before" : "",
       size.blocks, size.instructions, size.bytes);
  if (verdict == VERDICT_INTERESTING) {
    pass->accepted++;
    pass->bytes_removed +=
        (ptrdiff_t)results_last(driver->results)->size.bytes - (ptrdiff_t)size.bytes;
    oracle_adopt(driver->oracle, trial);
    if (!driver_accept(driver, step->text, size, error))
      return false;
  }
  runner_show(driver->runner, pass->name, results_last(driver->results)->size);
  return true;
}

bool driver_search(Driver *driver, GError **error) {
  const Language *language = driver->config->language;
  driver->start = driver->results->len == 1 ? language->ref(driver->input)
                                            : language_reread(language, driver->input,
                                                              results_last(driver->results)->text);
  if (!driver->start)
    return fail(error, ERROR_INPUT, "%s: cannot read an earlier result again",
                driver->config->name);
  driver->last_commit = runner_seconds(driver->runner);
  runner_allow(driver->runner, 0);
  g_autoptr(GError) cause = NULL;
  speculate(&(Search){follow, commit, free_step, driver, driver->schedule.deadline}, driver->oracle,
            &cause);
  language->unref(driver->start);
  if (cause && !error_is(cause, ERROR_OUT_OF_TIME))
    return fail(error, (ErrorCode)cause->code, "%s", cause->message);
  if (stop_requested(driver->schedule.stop))
    return fail(error, ERROR_STOPPED, "stopped");
  runner_allow(driver->runner, GRACE_SECONDS);
  return true;
}
