#include "reduce/reduce.h"

#include "base/error.h"
#include "reduce/isolate.h"
#include "reduce/review.h"

static GPtrArray *select_passes(const ReduceConfig *config) {
  GPtrArray *passes = g_ptr_array_new();
  const Pass *pass = NULL;
  for (size_t i = 0; (pass = config->language->pass_at(i)); i++)
    if (search_selects(&config->search, pass)) {
      g_ptr_array_add(passes, (void *)pass);
      statistics_of(config->statistics, config->language, pass);
    }
  return passes;
}

// Has the verifier's llc show what the model lacks. Without an answer, some edits are refused.
static bool ask_llc(Driver *driver, GError **error) {
  const Verifier *verifier = driver->verifier;
  const Language *language = driver->config->language;
  g_autoptr(GBytes) question = language->question ? language->question(driver->input) : NULL;
  if (question && !driver_check_start(driver, error))
    return false;
  if (!question || !verifier_command(verifier))
    return true;
  g_autoptr(Command) command = command_copy(verifier_command(verifier));
  command_remove_roles(command, FLAG_SELECTS | FLAG_WRITES);
  command_add_words(command, language->question_flags);
  Request request = {.command = command,
                     .text = question,
                     .suffix = ".ll",
                     .purpose = PURPOSE_CHECK,
                     .start = START_COLD};
  g_autoptr(Response) response = runner_run(driver->runner, &request, error);
  if (!response)
    return false;
  g_autoptr(GBytes) answer = g_bytes_new(response->run->out->str, response->run->out->len);
  const void *taught = language->learn(driver->input, answer);
  if (taught) {
    language->unref(driver->input);
    driver->input = taught;
  }
  return true;
}

// Whether the test accepts a part of the input, or else all of it.
static bool find_start(Driver *driver, GError **error) {
  GError *cause = NULL;
  if ((!oracle_needs_verifier(driver->oracle) || driver_check_start(driver, &cause)) &&
      ask_llc(driver, &cause) && isolate_failure(driver, &cause))
    return true;
  if (cause) {
    g_propagate_error(error, cause);
    return false;
  }
  g_autoptr(Trial) trial = oracle_start(driver->oracle, driver->config->input, MARGIN_NONE);
  Verdict verdict = trial_await(trial, error);
  oracle_adopt(driver->oracle, trial);
  return verdict == VERDICT_INTERESTING;
}

static Reduction *run(Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  const Language *language = config->language;
  g_autoptr(GPtrArray) passes = select_passes(config);
  driver->schedule = (Schedule){.language = language,
                                .passes = (const Pass **)passes->pdata,
                                .count = passes->len,
                                .max_rounds = config->search.max_rounds,
                                .granularity = config->search.granularity,
                                .stop = runner_context(driver->runner)->stop,
                                .deadline = runner_deadline(driver->runner)};
  runner_enter(driver->runner, language->phase);
  g_autoptr(GError) cause = NULL;
  bool is_finished = find_start(driver, &cause) && search_and_review(driver, &cause);
  if (!is_finished && !error_is(cause, ERROR_OUT_OF_TIME)) {
    if (cause)
      g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }
  const Accepted *best = &driver->best;
  Reduction *reduction = g_new(Reduction, 1);
  *reduction = (Reduction){g_bytes_ref(best->text), best->size,
                           is_finished ? make_control(best->text, driver) : NULL, is_finished};
  return reduction;
}

Reduction *reduce(const ReduceConfig *config, GError **error) {
  Runner *runner = criterion_runner(config->criterion);
  Setup setup = criterion_setup(config->criterion, &config->commands, config->language);
  g_autoptr(Verifier) verifier = verifier_new(runner, &config->verifier, &setup, error);
  if (!verifier)
    return NULL;
  const void *input = config->model ? config->language->ref(config->model)
                                    : config->language->parse(config->name, config->input, error);
  if (!input)
    return NULL;
  g_autoptr(Oracle) oracle = oracle_new(config->criterion, &setup, verifier);
  Size size = config->language->weigh(input, g_bytes_get_size(config->input)).size;
  Driver driver = {.config = config,
                   .runner = runner,
                   .notes = &runner_context(runner)->notes,
                   .verifier = verifier,
                   .oracle = oracle,
                   .start = {g_bytes_ref(config->input), size},
                   .input = input,
                   .best = {g_bytes_ref(config->input), size},
                   .last_commit = runner_seconds(runner)};
  Reduction *reduction = run(&driver, error);
  config->language->unref(driver.input);
  g_bytes_unref(driver.start.text);
  g_bytes_unref(driver.best.text);
  return reduction;
}

void reduction_free(Reduction *reduction) {
  if (!reduction)
    return;
  g_bytes_unref(reduction->text);
  g_bytes_unref(reduction->control);
  g_free(reduction);
}
