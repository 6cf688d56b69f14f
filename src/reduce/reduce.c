#include "reduce/reduce.h"

#include "base/error.h"
#include "llc/build.h"
#include "reduce/languages.h"
#include "reduce/results.h"
#include "reduce/schedule.h"
#include "text/source.h"

typedef struct {
  const ReduceConfig *config;
  Runner *runner;
  const Notes *notes;
  Oracle *oracle;
  Schedule schedule;
  const void *input; // its model
  GArray *results;   // of Accepted
  const void *start; // the model that the search under way began with
  GBytes *control;
  double last_commit;
} Driver;

static bool is_named(const Language *language, const Pass *pass, const char *const *names) {
  for (; names && *names; names++)
    if (language->pass_answers_to(pass, *names))
      return true;
  return false;
}

static bool is_pass_name(const char *name) {
  for (const Language *const *language = LANGUAGES; *language; language++)
    for (size_t i = 0; (*language)->pass_at(i); i++)
      if ((*language)->pass_answers_to((*language)->pass_at(i), name))
        return true;
  return false;
}

bool search_check_names(const SearchOptions *options, GError **error) {
  g_auto(GStrv) names = words_join(options->passes, options->skipped_passes);
  for (char **name = names; *name; name++)
    if (!is_pass_name(*name))
      return fail(error, ERROR_USAGE, "unknown pass '%s'; --print-delta-passes lists them", *name);
  return true;
}

bool search_selects(const SearchOptions *options, const Language *language, const Pass *pass) {
  bool all = !options->passes || !*options->passes;
  return (all || is_named(language, pass, options->passes)) &&
         !is_named(language, pass, options->skipped_passes) &&
         !(options->keep_names && g_str_equal(pass->name, "names"));
}

static GPtrArray *select_passes(const ReduceConfig *config) {
  GPtrArray *passes = g_ptr_array_new();
  const Pass *pass = NULL;
  for (size_t i = 0; (pass = config->language->pass_at(i)); i++)
    if (search_selects(&config->search, config->language, pass)) {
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

// Makes the last of the results the best.
static bool publish(const Driver *driver, GError **error) {
  const ReduceConfig *config = driver->config;
  const Accepted *best = results_last(driver->results);
  g_array_append_vals(config->statistics->history,
                      &(Milestone){runner_seconds(driver->runner), best->size}, 1);
  return !config->save || config->save(best->text, config->save_data, error);
}

static bool accept(const Driver *driver, GBytes *text, Size size, GError **error) {
  results_add(driver->results, text, size);
  return publish(driver, error);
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
    if (!accept(driver, step->text, size, error))
      return false;
  }
  runner_show(driver->runner, pass->name, results_last(driver->results)->size);
  return true;
}

// Goes on from the best result, to a fixed point or the time limit.
static bool search(Driver *driver, GError **error) {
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

static Verdict check_cold(const Driver *driver, GBytes *text, GError **error) {
  g_autoptr(Trial) trial = oracle_start_cold(driver->oracle, text);
  return trial_await(trial, error);
}

// With no candidate accepted, the result is still the user's own text: try it without comments.
static bool tidy_layout(Driver *driver, GError **error) {
  g_autoptr(GBytes) text = driver->config->language->print(driver->input);
  if (g_bytes_equal(text, driver->config->input))
    return true;
  Verdict verdict = check_cold(driver, text, error);
  Size size = results_last(driver->results)->size;
  size.bytes = g_bytes_get_size(text);
  if (verdict == VERDICT_INTERESTING)
    return accept(driver, text, size, error);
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
  return publish(driver, error);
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
  g_autoptr(GBytes) input = plain_text(driver->config->input);
  Verdict of_input = check_cold(driver, input, error);
  if (of_input == VERDICT_PENDING)
    return NEXT_FAIL;
  if (of_input == VERDICT_BORING && driver->config->is_derived &&
      oracle_distrust(driver->oracle, of_input)) {
    fail(error, ERROR_NOT_INTERESTING, "only a warm llc shows the failure from this %s",
         driver->config->language->name);
    return NEXT_FAIL;
  }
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

static GBytes *make_control(GBytes *text, void *data) {
  const Driver *driver = data;
  const Language *language = driver->config->language;
  const char *function = criterion_original(driver->config->criterion)->signature->function;
  const void *model = language->parse("", text, NULL);
  const void *control = model ? language->control(model, driver->input, function) : NULL;
  GBytes *printed = control ? language->print(control) : NULL;
  if (model)
    language->unref(model);
  if (control)
    language->unref(control);
  return printed;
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
  Setup setup = language_setup(config->language, &config->commands, config->criterion);
  Request request = criterion_request(config->criterion, &setup, control);
  g_autoptr(Response) response = runner_run(driver->runner, &request, error);
  if (!response)
    return NEXT_FAIL;
  if (criterion_accepts(config->criterion, response))
    driver->control = g_steal_pointer(&control);
  if (driver->control || criterion_reading(config->criterion, response) == READING_FAILED ||
      !oracle_require_control(driver->oracle, make_control, driver))
    return NEXT_FINISH;
  note(driver->notes, NOTE_DETAIL,
       "the result fails only for what was taken from it; going on from an earlier one");
  return go_back(driver, oracle_start, error) ? NEXT_SEARCH : NEXT_FAIL;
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

static bool search_until_confirmed(Driver *driver, GError **error) {
  Next next = NEXT_SEARCH;
  while (next == NEXT_SEARCH && search(driver, error))
    next = check_best(driver, error);
  return next == NEXT_FINISH && (!runner_is_late(driver->runner) ||
                                 fail(error, ERROR_OUT_OF_TIME, "reached the time limit"));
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
  const Response *original = criterion_original(config->criterion);
  const Language *language = config->language;
  bool may_isolate =
      search_selects(&config->search, language, language_pass(language, "functions"));
  return original && may_isolate ? original->signature->function : NULL;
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
  if (accept(driver, config->input, before, &ending))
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
