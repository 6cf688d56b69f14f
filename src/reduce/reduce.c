#include "reduce/reduce.h"

#include "base/error.h"
#include "base/files.h"
#include "passes/mir/language.h"
#include "reduce/schedule.h"
#include "text/source.h"

#include <string.h>

typedef struct {
  const ReduceConfig *config;
  Schedule schedule;
  const void *input;
  Oracle *oracle;
  Reduction *reduction;
  gint64 started;
  gint64 last_commit;
} Driver;

static double seconds_since(gint64 time) {
  return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

static bool is_selected(const Language *language, const Pass *pass, const char *const *names) {
  for (; names && *names; names++)
    if (language->pass_answers_to(pass, *names))
      return true;
  return false;
}

static bool check_pass_names(const Language *language, const char *const *names, GError **error) {
  for (; names && *names; names++) {
    size_t i = 0;
    while (language->pass_at(i) && !language->pass_answers_to(language->pass_at(i), *names))
      i++;
    if (!language->pass_at(i))
      return fail(error, ERROR_USAGE, "unknown pass '%s'; --print-delta-passes lists them", *names);
  }
  return true;
}

static GPtrArray *select_passes(const ReduceConfig *config) {
  GPtrArray *passes = g_ptr_array_new();
  bool all = !config->passes || !*config->passes;
  const Pass *pass = NULL;
  for (size_t i = 0; (pass = config->language->pass_at(i)); i++)
    if ((all || is_selected(config->language, pass, config->passes)) &&
        !is_selected(config->language, pass, config->skipped_passes) &&
        !(config->keep_names && strcmp(pass->name, "names") == 0))
      g_ptr_array_add(passes, (void *)pass);
  return passes;
}

static bool report_pins(const ReduceConfig *config, const void *model, GError **error) {
  if (!config->language->describe_pins)
    return true;
  g_auto(GStrv) pins = config->language->describe_pins(model);
  if (config->strict && *pins) {
    g_autofree char *all = g_strjoinv("\n", pins);
    return fail(error, ERROR_INPUT, "%s: %s", config->name, all);
  }
  for (char **pin = pins; *pin; pin++)
    note(&config->test.notes, NOTE_WARNING, "%s", *pin);
  return true;
}

static bool set_best(Driver *driver, GBytes *text, Size size, GError **error) {
  Reduction *reduction = driver->reduction;
  g_bytes_ref(text);
  g_clear_pointer(&reduction->text, g_bytes_unref);
  reduction->text = text;
  reduction->after = size;
  g_array_append_vals(reduction->history, &(Milestone){seconds_since(driver->started), size}, 1);
  return !driver->config->output || file_replace(driver->config->output, text, error);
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
  Driver *driver = data;
  const ReduceConfig *config = driver->config;
  const Candidate *candidate = (const Candidate *)step;
  Reduction *reduction = driver->reduction;
  Verdict verdict = trial_verdict(trial);
  bool accepted = verdict == VERDICT_INTERESTING;

  PassStatistics *pass = &g_array_index(reduction->passes, PassStatistics, candidate->pass);
  pass->candidates++;
  pass->cache_hits += trial_was_cached(trial);
  pass->invalid += verdict == VERDICT_INVALID;
  pass->accepted += accepted;
  pass->seconds += seconds_since(driver->last_commit);
  driver->last_commit = g_get_monotonic_time();
  if (verdict == VERDICT_INVALID && config->abort_on_invalid)
    return fail(error, ERROR_INPUT, "the pass '%s' made an invalid candidate", pass->name);
  static const char *const VERDICTS[] = {"pending", "accepted", "rejected", "invalid"};
  note(&config->test.notes, NOTE_DETAIL,
       "round %zu, %s, items %zu to %zu of %zu: %s%s (%zu blocks, %zu instructions, %zu bytes)",
       candidate->round + 1, pass->name, sweep_first(&candidate->sweep) + 1, candidate->sweep.end,
       item_total(candidate->counts), VERDICTS[verdict], trial_was_cached(trial) ? " before" : "",
       candidate->result.weight.size.blocks, candidate->result.weight.size.instructions,
       candidate->result.weight.size.bytes);
  if (accepted) {
    pass->bytes_removed +=
        (ptrdiff_t)reduction->after.bytes - (ptrdiff_t)candidate->result.weight.size.bytes;
    oracle_adopt(driver->oracle, trial);
    if (!set_best(driver, step->text, candidate->result.weight.size, error))
      return false;
  }
  Progress progress = {pass->name, reduction->after, oracle_runs(driver->oracle),
                       seconds_since(driver->started)};
  if (config->progress)
    config->progress(&progress, config->progress_data);
  return true;
}

// With no candidate accepted, the result is still the user's own text: try it without comments.
static bool tidy_layout(Driver *driver, GError **error) {
  g_autoptr(GBytes) text = driver->config->language->print(driver->input);
  if (g_bytes_equal(text, driver->config->input))
    return true;
  Verdict verdict = oracle_confirm(driver->oracle, text, error);
  if (verdict == VERDICT_PENDING)
    return false;
  Size size = driver->reduction->before;
  size.bytes = g_bytes_get_size(text);
  if (verdict == VERDICT_INTERESTING)
    return set_best(driver, text, size, error);
  note(&driver->config->test.notes, NOTE_WARNING,
       "nothing could be removed: the test rejects the input once its comments and spacing are "
       "gone");
  return true;
}

static bool search_until_confirmed(Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  Reduction *reduction = driver->reduction;
  Search search = {follow, commit, free_step, driver, driver->schedule.deadline};
  for (;;) {
    if (!set_best(driver, config->input, reduction->before, error) ||
        !speculate(&search, driver->oracle, error))
      return false;
    if (stop_requested(config->test.stop))
      return fail(error, ERROR_STOPPED, "stopped");
    reduction->out_of_time = search.deadline && g_get_monotonic_time() >= search.deadline;
    if (reduction->text == config->input)
      return tidy_layout(driver, error);
    Verdict verdict = oracle_confirm(driver->oracle, reduction->text, error);
    if (verdict == VERDICT_PENDING || verdict == VERDICT_INTERESTING)
      return verdict == VERDICT_INTERESTING;
    if (!oracle_distrust(driver->oracle)) {
      note(&config->test.notes, NOTE_WARNING,
           "the test is flaky: it accepted the result, and now rejects it; try --repeat=N");
      return true;
    }
    note(&config->test.notes, NOTE_INFO,
         "the result failed its last check; starting again without shortcuts");
  }
}

static Reduction *reduction_new(const Driver *driver) {
  Reduction *reduction = g_new0(Reduction, 1);
  reduction->failure = g_strdup(oracle_failure(driver->oracle));
  reduction->before =
      driver->config->language->weigh(driver->input, g_bytes_get_size(driver->config->input)).size;
  reduction->history = g_array_new(false, false, sizeof(Milestone));
  reduction->passes = g_array_new(false, false, sizeof(PassStatistics));
  for (size_t i = 0; i < driver->schedule.count; i++)
    g_array_append_vals(reduction->passes,
                        &(PassStatistics){.name = driver->schedule.passes[i]->name}, 1);
  return reduction;
}

static Reduction *reduce_model(const ReduceConfig *config, const void *input, GError **error) {
  Driver driver = {.config = config, .started = g_get_monotonic_time()};
  if (!report_pins(config, input, error))
    return NULL;
  OracleConfig test = config->test;
  test.input_name = config->name;
  test.suffix = config->language->suffix;
  test.verifier_flags = config->language->verifier_flags;
  g_autoptr(GBytes) plain = plain_text(config->input);
  g_autoptr(Oracle) oracle = oracle_new(&test, plain, error);
  if (!oracle)
    return NULL;

  g_autoptr(GPtrArray) passes = select_passes(config);
  gint64 limit = (gint64)(MIN(config->time_limit, G_MAXINT32) * G_USEC_PER_SEC);
  driver.schedule = (Schedule){.language = config->language,
                               .passes = (const Pass **)passes->pdata,
                               .count = passes->len,
                               .max_rounds = config->max_rounds,
                               .granularity = config->granularity,
                               .stop = config->test.stop,
                               .deadline = limit > 0 ? driver.started + limit : 0};
  driver.input = input;
  driver.oracle = oracle;
  driver.reduction = reduction_new(&driver);
  driver.last_commit = g_get_monotonic_time();
  search_until_confirmed(&driver, error);
  driver.reduction->runs = oracle_runs(oracle);
  driver.reduction->seconds = seconds_since(driver.started);
  return driver.reduction;
}

Reduction *reduce(const ReduceConfig *given, GError **error) {
  ReduceConfig config = *given;
  const Language *language = config.language = given->language ? given->language : &MIR_LANGUAGE;
  if (!check_pass_names(language, config.passes, error) ||
      !check_pass_names(language, config.skipped_passes, error))
    return NULL;
  const void *input = language->parse(config.name, config.input, error);
  if (!input)
    return NULL;
  Reduction *reduction = reduce_model(&config, input, error);
  language->unref(input);
  return reduction;
}

void reduction_free(Reduction *reduction) {
  if (!reduction)
    return;
  g_bytes_unref(reduction->text);
  g_free(reduction->failure);
  g_array_unref(reduction->passes);
  g_array_unref(reduction->history);
  g_free(reduction);
}
