#include "base/error.h"
#include "oracle/explain.h"
#include "oracle/goal.h"
#include "oracle/wrong_result.h"

// Stands for the time of an empty file's run, which no earlier run can tell.
#define EMPTY_FILE_SECONDS 0.01

// The first that applies is the goal. The last needs no `applies`.
static const GoalRules *const GOALS[] = {&SCRIPT_RULES, &SLOWNESS_RULES,   &COUNT_RULES,
                                         &MATCH_RULES,  &DIFFERENCE_RULES, &MEMORY_RULES,
                                         &FAILURE_RULES};

static bool add_patterns(GPtrArray *patterns, const char *const *sources, const Stop *stop,
                         GError **error) {
  for (; sources && *sources; sources++) {
    Pattern *pattern = pattern_new(*sources, stop, error);
    if (!pattern)
      return false;
    g_ptr_array_add(patterns, pattern);
  }
  return true;
}

Criterion *criterion_new(Runner *runner, const Test *test, GError **error) {
  const Stop *stop = runner_context(runner)->stop;
  g_autoptr(Criterion) criterion = g_new(Criterion, 1);
  *criterion =
      (Criterion){.runner = runner,
                  .test = *test,
                  .match = g_strdupv((GStrv)test->match),
                  .wanted = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free),
                  .unwanted = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free),
                  .other_failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  criterion->test.match = as_words(criterion->match);
  if (!add_patterns(criterion->wanted, test->match, stop, error) ||
      !add_patterns(criterion->unwanted, test->no_match, stop, error) ||
      (test->count && !(criterion->counted = pattern_new(test->count, stop, error))))
    return NULL;
  return g_steal_pointer(&criterion);
}

void criterion_free(Criterion *criterion) {
  if (!criterion)
    return;
  g_strfreev(criterion->match);
  g_ptr_array_unref(criterion->wanted);
  g_ptr_array_unref(criterion->unwanted);
  pattern_free(criterion->counted);
  response_unref(criterion->original);
  g_free(criterion->failure);
  g_free(criterion->suspect);
  programs_free(criterion->programs);
  g_hash_table_unref(criterion->other_failures);
  g_free(criterion);
}

Runner *criterion_runner(const Criterion *criterion) {
  return criterion->runner;
}

const Test *criterion_test(const Criterion *criterion) {
  return &criterion->test;
}

Goal criterion_goal(const Criterion *criterion) {
  return criterion->rules->goal;
}

const Response *criterion_original(const Criterion *criterion) {
  return criterion->original;
}

const char *criterion_failure(const Criterion *criterion) {
  return criterion->failure;
}

const char *criterion_suspect(const Criterion *criterion) {
  return criterion->suspect;
}

bool run_dropped_debug_info(const Run *run) {
  return strstr(run->err->str, "ignoring invalid debug info") ||
         strstr(run->err->str, "ignoring debug info with an invalid version");
}

bool broke_debug_info(const Criterion *criterion, const Response *response) {
  return run_dropped_debug_info(response->run) && !run_dropped_debug_info(criterion->original->run);
}

bool criterion_accepts(const Criterion *criterion, const Response *response) {
  return criterion->rules->accepts(criterion, response);
}

bool criterion_has_margin(const Criterion *criterion, const Response *response, Margin margin) {
  return !criterion->rules->has_margin || criterion->rules->has_margin(criterion, response, margin);
}

double criterion_cost(const Criterion *criterion, const Run *run) {
  return criterion->rules->cost ? criterion->rules->cost(criterion, run) : 0;
}

const char *criterion_costly_pass(const Criterion *criterion) {
  return criterion->costly_pass;
}

static bool check_contrast(const Criterion *criterion, const Run *run, const Run *reference,
                           GError **error) {
  if (!run_succeeded(reference))
    return fail(error, ERROR_NOT_INTERESTING, "%s fails%s",
                criterion->test.debug_invariance ? "without debug info, the command"
                                                 : "the command after --vs",
                run_succeeded(run) ? "" : " too");
  if (criterion->test.of_pass && !run_succeeded(run))
    return fail(error, ERROR_USAGE,
                "the pass fails, or makes code that the verifier rejects, so --passing-test needs "
                "a fixed llc after --vs");
  // Code differs from no code at all, whatever the input, and silence does not differ from silence.
  bool is_silent = run->out->len + run->err->len + reference->err->len == 0;
  if (run_succeeded(run) && !criterion->test.slow &&
      (is_silent || (run->out->len == 0) != (reference->out->len == 0)))
    return fail(error, ERROR_USAGE,
                "the command %s --vs prints nothing to compare with the other's output; have it "
                "write to standard output, as with -o -",
                run->out->len == 0 ? "before" : "after");
  return !criterion->rules->check_contrast ||
         criterion->rules->check_contrast(criterion, run, reference, error);
}

bool criterion_contrasts(const Criterion *criterion, const Response *response,
                         const Response *reference) {
  return check_contrast(criterion, response->run, reference->run, NULL);
}

// llc reads every function before it runs a pass. Of its diagnostics, those of the parser are known
// by their location; a bare signal or a hang could have come from anywhere.
Reading criterion_reading(const Criterion *criterion, const Response *response) {
  const Signature *signature = response->signature;
  if (criterion_goal(criterion) == GOAL_SUCCESS)
    return READING_UNKNOWN;
  if (signature->while_reading || broke_debug_info(criterion, response))
    return READING_FAILED;
  bool known_error = signature->outcome == OUTCOME_ERROR && signature->kind != FAILURE_OTHER &&
                     signature->kind != FAILURE_SILENT &&
                     signature_equal(signature, criterion->original->signature);
  return run_succeeded(response->run) || signature->pass || known_error ? READING_PASSED
                                                                        : READING_UNKNOWN;
}

bool criterion_lacks(const Criterion *criterion, const Response *response) {
  return !criterion_accepts(criterion, response) &&
         criterion_reading(criterion, response) != READING_FAILED;
}

void criterion_notice(Criterion *criterion, const Command *command, GBytes *candidate,
                      const Response *response) {
  const Test *test = &criterion->test;
  const Signature *signature = response->signature;
  bool failed = signature->outcome == OUTCOME_ERROR || signature->outcome == OUTCOME_SIGNAL;
  if (test->other_failure && failed && criterion_reading(criterion, response) != READING_FAILED &&
      !signature_equal(signature, criterion->original->signature) &&
      g_hash_table_add(criterion->other_failures, signature_line(signature)))
    test->other_failure(command, candidate, response, test->other_failure_data);
}

static bool accepts(const Response *response, void *criterion) {
  return criterion_accepts(criterion, response);
}

static bool may_be_memory_error(const Signature *signature) {
  return signature->outcome == OUTCOME_SIGNAL &&
         (signature->kind == FAILURE_SILENT || signature->kind == FAILURE_OTHER);
}

Setup criterion_setup(const Criterion *criterion, const Commands *commands,
                      const Language *language) {
  return (Setup){*commands, language, criterion->test.debug_invariance};
}

Request criterion_request(Criterion *criterion, const Setup *setup, GBytes *text) {
  const Response *original = criterion->original;
  return (Request){.command = setup->commands.command,
                   .text = text,
                   .suffix = setup->language->suffix,
                   .purpose = PURPOSE_PROBE,
                   .expected = original ? run_seconds(original->run) + DBL_MIN : 0,
                   .plain_heap = original && may_be_memory_error(original->signature),
                   .accepts = original ? accepts : NULL,
                   .data = criterion};
}

Request criterion_reference_request(Criterion *criterion, const Setup *setup, GBytes *text) {
  Request request = criterion_request(criterion, setup, text);
  request.command = setup->commands.reference;
  request.expected = criterion->reference_seconds;
  request.accepts = NULL;
  return request;
}

static const GoalRules *choose_goal(const Criterion *criterion, const Setup *setup,
                                    const Run *run) {
  const GoalRules *const *rules = GOALS;
  while ((*rules)->applies && !(*rules)->applies(criterion, setup, run))
    rules++;
  return *rules;
}

typedef struct {
  const Criterion *criterion;
  const Setup *setup;
} Learner;

static bool is_worth_keeping(const Response *response, void *data) {
  const Learner *learner = data;
  return choose_goal(learner->criterion, learner->setup, response->run)
      ->check_input(learner->criterion, learner->setup, response, NULL);
}

static bool refuse(const Criterion *criterion, const Command *command, const char *name,
                   const Run *run, GError **error) {
  const Context *context = runner_context(criterion->runner);
  if (stop_requested(context->stop)) {
    g_clear_error(error);
    return fail(error, ERROR_STOPPED, "stopped");
  }
  explain_refusal(&(Refusal){context, &criterion->test, command, name, run}, error);
  return false;
}

static void conclude(Criterion *criterion, const Setup *setup, Task *on_empty) {
  const Notes *notes = &runner_context(criterion->runner)->notes;
  const char *function = criterion->original->signature->function;
  if (!criterion->suspect)
    criterion->suspect = g_strdup(function);
  if (setup->commands.reference || function)
    return;
  const Response *empty = task_await(on_empty, NULL);
  if (empty && empty->run->ending != ENDING_TIMEOUT && criterion_accepts(criterion, empty))
    note(notes, NOTE_WARNING, "the test accepts even an empty file, so it may %scheck too little",
         setup->commands.command->kind == COMMAND_SCRIPT ? "ignore its argument or " : "");
}

static Task *start_reference(Criterion *criterion, const Setup *setup, GBytes *input) {
  g_autoptr(GBytes) text = setup_reference_text(setup, input);
  Request request = criterion_reference_request(criterion, setup, text);
  request.start = START_COLD;
  return runner_start(criterion->runner, &request);
}

// The runs overlap, and that of the empty file also has the warm llc started meanwhile.
bool criterion_learn(Criterion *criterion, const Setup *setup, const char *name, GBytes *input,
                     GError **error) {
  Runner *runner = criterion->runner;
  const Commands *commands = &setup->commands;
  Request request = criterion_request(criterion, setup, input);
  request.start = START_COLD;
  request.accepts = is_worth_keeping;
  request.data = &(Learner){criterion, setup};
  g_autoptr(Task) first = runner_start(runner, &request);
  g_autoptr(Task) second = commands->reference ? start_reference(criterion, setup, input) : NULL;
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  g_autoptr(Task) on_empty = runner_start(runner, &(Request){.command = commands->command,
                                                             .text = nothing,
                                                             .suffix = request.suffix,
                                                             .expected = EMPTY_FILE_SECONDS});
  const Response *original = task_await(first, error);
  if (!original)
    return false;
  criterion->rules = choose_goal(criterion, setup, original->run);
  if (!criterion->rules->check_input(criterion, setup, original, error))
    return refuse(criterion, commands->command, name, original->run, error);
  criterion->original = response_ref(original);
  if (criterion->rules->learn)
    criterion->rules->learn(criterion);
  if (second) {
    const Response *reference = task_await(second, error);
    if (!reference)
      return false;
    criterion->reference_seconds = run_seconds(reference->run) + DBL_MIN;
    if (!check_contrast(criterion, original->run, reference->run, error))
      return !run_succeeded(reference->run) &&
             refuse(criterion, commands->reference, name, reference->run, error);
    if (criterion->rules->learn_contrast)
      criterion->rules->learn_contrast(criterion, reference->run);
  }
  conclude(criterion, setup, on_empty);
  return true;
}
