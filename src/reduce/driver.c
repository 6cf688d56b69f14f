#include "reduce/driver.h"

#include "base/error.h"

bool driver_check_start(const Driver *driver, GError **error) {
  return verifier_check_input(driver->verifier, driver->config->name, driver->start.text, error);
}

bool driver_accept(Driver *driver, const Accepted *result, GError **error) {
  const ReduceConfig *config = driver->config;
  g_bytes_ref(result->text);
  g_bytes_unref(driver->best.text);
  driver->best = *result;
  return !config->improved || config->improved(result->text, result->size, config->data, error);
}

bool driver_commit(Driver *driver, const Pass *pass, const Accepted *candidate, const Trial *trial,
                   GError **error) {
  const ReduceConfig *config = driver->config;
  Verdict verdict = trial_verdict(trial);
  PassStatistics *figures = statistics_of(config->statistics, config->language, pass);
  figures->candidates++;
  figures->cache_hits += trial_was_cached(trial);
  figures->invalid += verdict == VERDICT_INVALID;
  figures->seconds += runner_seconds(driver->runner) - driver->last_commit;
  driver->last_commit = runner_seconds(driver->runner);
  statistics_add_cost(config->statistics,
                      (Cost){config->language, candidate->size.instructions, trial_cost(trial)});
  if (verdict == VERDICT_INVALID && config->search.abort_on_invalid)
    return fail(error, ERROR_INPUT, "the pass '%s' made an invalid candidate", pass->name);
  if (verdict == VERDICT_INTERESTING) {
    figures->accepted++;
    figures->bytes_removed += (ptrdiff_t)driver->best.size.bytes - (ptrdiff_t)candidate->size.bytes;
    oracle_adopt(driver->oracle, trial);
    if (!driver_accept(driver, candidate, error))
      return false;
  }
  runner_show(driver->runner, pass->name, driver->best.size);
  return true;
}

static Step *follow(const Step *step, bool accepted, void *data) {
  const Driver *driver = data;
  return (Step *)(step ? schedule_next(&driver->schedule, (const Candidate *)step, accepted)
                       : schedule_first(&driver->schedule, driver->input));
}

static void free_step(Step *step) {
  candidate_free((Candidate *)step);
}

static bool commit(const Step *step, const Trial *trial, void *data, GError **error) {
  static const char *const VERDICTS[] = {"pending", "accepted", "rejected", "invalid"};
  Driver *driver = data;
  const Candidate *candidate = (const Candidate *)step;
  const Pass *pass = driver->schedule.passes[candidate->pass];
  const Size size = candidate->result.weight.size;
  note(driver->notes, NOTE_DETAIL,
       "round %zu, %s, items %zu to %zu of %zu: %s%s (%zu blocks, %zu instructions, %zu bytes)",
       candidate->round + 1, pass->name, sweep_first(&candidate->sweep) + 1, candidate->sweep.end,
       item_total(candidate->counts), VERDICTS[trial_verdict(trial)],
       trial_was_cached(trial) ? " before" : "", size.blocks, size.instructions, size.bytes);
  return driver_commit(driver, pass, &(Accepted){step->text, size}, trial, error);
}

bool driver_search(Driver *driver, GError **error) {
  g_autoptr(GError) cause = NULL;
  speculate(&(Search){follow, commit, free_step, driver, driver->schedule.deadline}, driver->oracle,
            &cause);
  if (cause && !error_is(cause, ERROR_OUT_OF_TIME))
    return fail(error, (ErrorCode)cause->code, "%s", cause->message);
  return !stop_requested(driver->schedule.stop) || fail(error, ERROR_STOPPED, "stopped");
}
