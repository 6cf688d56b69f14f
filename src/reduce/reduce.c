#include "reduce/reduce.h"

#include "base/error.h"
#include "reduce/confirm.h"
#include "reduce/languages.h"
#include "reduce/results.h"
#include "text/source.h"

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

static bool report_pins(const Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  if (!config->language->describe_pins)
    return true;
  g_auto(GStrv) pins = config->language->describe_pins(driver->input);
  if (config->search.strict && *pins) {
    g_autofree char *all = g_strjoinv("\n", pins);
    return fail(error, ERROR_INPUT, "%s: %s", config->name, all);
  }
  for (char **pin = pins; *pin; pin++)
    note(driver->notes, NOTE_WARNING, "%s", *pin);
  return true;
}

// Has the verifier's llc show what the model lacks. Without an answer, some edits are refused.
static bool ask_llc(Driver *driver, Verifier *verifier, GError **error) {
  const Language *language = driver->config->language;
  g_autoptr(GBytes) question = language->question ? language->question(driver->input) : NULL;
  if (question && !verifier_check_input(verifier, error))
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

static const char *suspect_of(const ReduceConfig *config) {
  const Language *language = config->language;
  bool may_isolate = search_selects(&config->search, language_pass(language, "functions"));
  return may_isolate ? criterion_suspect(config->criterion) : NULL;
}

static Reduction *run(Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  const Language *language = config->language;
  Setup setup = language_setup(language, &config->commands, config->criterion);
  g_autoptr(GBytes) plain = plain_text(config->input);
  Verified verified = {config->name, plain, language->suffix, language->verifier_flags};
  g_autoptr(Verifier) verifier =
      verifier_new(driver->runner, &config->verifier, config->commands.command, verified, error);
  g_autoptr(Oracle) oracle = driver->oracle = oracle_new(config->criterion, &setup, verifier);
  g_autoptr(GError) cause = NULL;
  if (!verifier)
    return NULL;
  if (oracle_begin(oracle, config->name, plain, &cause))
    ask_llc(driver, verifier, &cause);
  // An input that has shown the failure is a result. The search will see the stop for itself.
  if (cause && !(error_is(cause, ERROR_STOPPED) && criterion_original(config->criterion))) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }

  g_autoptr(GPtrArray) passes = select_passes(config);
  g_autoptr(GArray) results = driver->results = results_new();
  driver->schedule = (Schedule){.language = language,
                                .passes = (const Pass **)passes->pdata,
                                .count = passes->len,
                                .max_rounds = config->search.max_rounds,
                                .granularity = config->search.granularity,
                                .suspect = suspect_of(config),
                                .stop = runner_context(driver->runner)->stop,
                                .deadline = runner_limit(driver->runner)};
  Size before = language->weigh(driver->input, g_bytes_get_size(config->input)).size;
  runner_enter(driver->runner, language == &MIR_LANGUAGE ? "reducing the MIR" : "reducing the IR");
  g_autoptr(GError) ending = NULL;
  if (driver_accept(driver, config->input, before, &ending))
    search_until_confirmed(driver, &ending);
  bool false_start = error_is(ending, ERROR_NOT_INTERESTING);
  if (ending)
    g_propagate_error(error, g_steal_pointer(&ending));
  if (false_start) {
    g_bytes_unref(driver->control);
    return NULL;
  }
  const Accepted *best = results_last(results);
  Reduction *reduction = g_new(Reduction, 1);
  *reduction = (Reduction){g_bytes_ref(best->text), driver->control, before, best->size};
  return reduction;
}

Reduction *reduce(const ReduceConfig *config, GError **error) {
  Runner *runner = criterion_runner(config->criterion);
  Driver driver = {.config = config,
                   .runner = runner,
                   .notes = &runner_context(runner)->notes,
                   .input = config->language->parse(config->name, config->input, error)};
  if (!driver.input)
    return NULL;
  Reduction *reduction = report_pins(&driver, error) ? run(&driver, error) : NULL;
  config->language->unref(driver.input);
  return reduction;
}

void reduction_free(Reduction *reduction) {
  if (!reduction)
    return;
  g_bytes_unref(reduction->text);
  g_bytes_unref(reduction->control);
  g_free(reduction);
}
