#include "oracle/criterion.h"

#include "base/error.h"
#include "base/rule.h"
#include "llc/code.h"
#include "oracle/explain.h"
#include "oracle/pattern.h"
#include "oracle/suspect.h"

// Stands for the time of an empty file's run, which no earlier run can tell.
#define EMPTY_FILE_SECONDS 0.01

struct Criterion {
  Runner *runner;
  const Test *test;
  GPtrArray *wanted; // of Pattern
  GPtrArray *unwanted;
  Pattern *counted;
  Goal goal;
  Response *original;
  char *failure;
  char *suspect;
  GHashTable *other_failures; // their lines
};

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
                  .test = test,
                  .wanted = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free),
                  .unwanted = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free),
                  .other_failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  if (!add_patterns(criterion->wanted, test->match, stop, error) ||
      !add_patterns(criterion->unwanted, test->no_match, stop, error) ||
      (test->count && !(criterion->counted = pattern_new(test->count, stop, error))))
    return NULL;
  return g_steal_pointer(&criterion);
}

void criterion_free(Criterion *criterion) {
  if (!criterion)
    return;
  g_ptr_array_unref(criterion->wanted);
  g_ptr_array_unref(criterion->unwanted);
  pattern_free(criterion->counted);
  response_unref(criterion->original);
  g_free(criterion->failure);
  g_free(criterion->suspect);
  g_hash_table_unref(criterion->other_failures);
  g_free(criterion);
}

Runner *criterion_runner(const Criterion *criterion) {
  return criterion->runner;
}

const Test *criterion_test(const Criterion *criterion) {
  return criterion->test;
}

Goal criterion_goal(const Criterion *criterion) {
  return criterion->goal;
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

static bool check_each(const GPtrArray *patterns, PatternResult expected, const Run *run,
                       GError **error) {
  for (guint i = 0; i < patterns->len; i++) {
    Pattern *pattern = patterns->pdata[i];
    PatternResult result = pattern_search(pattern, run->err);
    if (result == PATTERN_ABSENT)
      result = pattern_search(pattern, run->out);
    if (result == PATTERN_GAVE_UP)
      return fail(error, ERROR_USAGE, "the pattern '%s' backtracks too much on this output",
                  pattern_source(pattern));
    if (result != expected)
      return fail(error, ERROR_NOT_INTERESTING, "the output %s '%s'",
                  result == PATTERN_FOUND ? "matches the unwanted" : "does not match",
                  pattern_source(pattern));
  }
  return true;
}

static bool check_patterns(const Criterion *criterion, const Run *run, GError **error) {
  return check_each(criterion->wanted, PATTERN_FOUND, run, error) &&
         check_each(criterion->unwanted, PATTERN_ABSENT, run, error);
}

static bool patterns_hold(Criterion *criterion, const Run *run) {
  g_autoptr(GError) error = NULL;
  if (check_patterns(criterion, run, &error))
    return true;
  const Context *context = runner_context(criterion->runner);
  if (error->code == ERROR_USAGE && !stop_requested(context->stop)) {
    note(&context->notes, NOTE_WARNING, "%s; such candidates are passed over", error->message);
  }
  return false;
}

static bool broke_debug_info(const Criterion *criterion, const Response *response) {
  return run_dropped_debug_info(response->run) && !run_dropped_debug_info(criterion->original->run);
}

// A pattern may be about the very words of an error, so there only the verifier's count.
static bool adds_complaint(const Criterion *criterion, const Signature *signature) {
  for (char **complaint = signature->complaints; *complaint; complaint++)
    if (!g_strv_contains(as_words(criterion->original->signature->complaints), *complaint) &&
        (criterion->goal == GOAL_FAILURE || strstr(*complaint, "Bad machine code")))
      return true;
  return false;
}

bool criterion_accepts(Criterion *criterion, const Response *response) {
  const Signature *kept = criterion->original->signature;
  const Signature *signature = response->signature;
  if (criterion->goal == GOAL_SUCCESS)
    return run_succeeded(response->run);
  bool same = criterion->goal == GOAL_FAILURE
                  ? signature_equal(signature, kept)
                  : signature->outcome == kept->outcome && signature->code == kept->code;
  return same && !adds_complaint(criterion, signature) && !broke_debug_info(criterion, response) &&
         patterns_hold(criterion, response->run);
}

static size_t count_matches(const Criterion *criterion, const Run *run) {
  return pattern_count(criterion->counted, run->out) + pattern_count(criterion->counted, run->err);
}

static bool check_contrast(Criterion *criterion, const Run *run, const Run *reference,
                           GError **error) {
  bool by_debug_info = criterion->test->debug_invariance;
  if (!run_succeeded(reference))
    return fail(error, ERROR_NOT_INTERESTING, "%s fails%s",
                by_debug_info ? "without debug info, the command" : "the command after --vs",
                run_succeeded(run) ? "" : " too");
  if (criterion->goal == GOAL_PATTERNS && run_succeeded(run) && patterns_hold(criterion, reference))
    return fail(error, ERROR_NOT_INTERESTING, "the output of both commands fits the patterns");
  if (criterion->goal == GOAL_COUNT &&
      count_matches(criterion, run) <= count_matches(criterion, reference))
    return fail(error, ERROR_NOT_INTERESTING,
                "'%s' matches %zu times in the first command's output, and %zu in the second's",
                criterion->test->count, count_matches(criterion, run),
                count_matches(criterion, reference));
  if (criterion->goal != GOAL_DIFFERENCE)
    return true;
  if (run->truncated || reference->truncated)
    return fail(error, ERROR_INPUT, "the output is too large to compare; split the input first");
  return code_differs(run->out->str, reference->out->str) ||
         fail(error, ERROR_NOT_INTERESTING, "the instructions are the same %s",
              by_debug_info ? "without debug info" : "under both commands");
}

bool criterion_contrasts(Criterion *criterion, const Response *response,
                         const Response *reference) {
  return check_contrast(criterion, response->run, reference->run, NULL);
}

// llc reads every function before it runs a pass. Of its diagnostics, those of the parser are known
// by their location; a bare signal or a hang could have come from anywhere.
Reading criterion_reading(const Criterion *criterion, const Response *response) {
  const Signature *signature = response->signature;
  if (criterion->goal == GOAL_SUCCESS)
    return READING_UNKNOWN;
  if (signature->while_reading || broke_debug_info(criterion, response))
    return READING_FAILED;
  bool known_error = signature->outcome == OUTCOME_ERROR && signature->kind != FAILURE_OTHER &&
                     signature->kind != FAILURE_SILENT &&
                     signature_equal(signature, criterion->original->signature);
  return run_succeeded(response->run) || signature->pass || known_error ? READING_PASSED
                                                                        : READING_UNKNOWN;
}

bool criterion_lacks(Criterion *criterion, const Response *response) {
  return !criterion_accepts(criterion, response) &&
         criterion_reading(criterion, response) != READING_FAILED;
}

void criterion_notice(Criterion *criterion, const Response *response, GBytes *candidate) {
  const Test *test = criterion->test;
  const Signature *signature = response->signature;
  bool failed = signature->outcome == OUTCOME_ERROR || signature->outcome == OUTCOME_SIGNAL;
  if (test->other_failure && failed && criterion_reading(criterion, response) != READING_FAILED &&
      !signature_equal(signature, criterion->original->signature) &&
      g_hash_table_add(criterion->other_failures, signature_line(signature)))
    test->other_failure(signature, candidate, test->other_failure_data);
}

static bool accepts(const Response *response, void *criterion) {
  return criterion_accepts(criterion, response);
}

static bool may_be_memory_error(const Signature *signature) {
  return signature->outcome == OUTCOME_SIGNAL &&
         (signature->kind == FAILURE_SILENT || signature->kind == FAILURE_OTHER);
}

Request criterion_request(Criterion *criterion, const Setup *setup, GBytes *text) {
  const Response *original = criterion->original;
  return (Request){.command = setup->commands.command,
                   .text = text,
                   .suffix = setup->suffix,
                   .purpose = PURPOSE_PROBE,
                   .expected = original ? run_seconds(original->run) + DBL_MIN : 0,
                   .plain_heap = original && may_be_memory_error(original->signature),
                   .accepts = original ? accepts : NULL,
                   .data = criterion};
}

Request criterion_reference_request(Criterion *criterion, const Setup *setup, GBytes *text) {
  Request request = criterion_request(criterion, setup, text);
  request.command = setup->commands.reference;
  request.accepts = NULL;
  return request;
}

// What a parser says of the YAML keys and the IR of a later release.
static bool looks_newer(const Signature *signature) {
  static Rule rule = {.source =
                          "unknown key|unknown enumerated scalar|expected type|opaque-pointers"
                          "|unterminated attribute group|at end of argument list"
                          "|invalid field '|datalayout"};
  return signature->while_reading && signature->kind == FAILURE_DIAGNOSTIC &&
         rule_matches(&rule, signature->raw_message);
}

static bool check_failure(const Criterion *criterion, const Setup *setup,
                          const Signature *signature, GError **error) {
  if (signature->outcome == OUTCOME_SUCCESS)
    return fail(error, ERROR_NOT_INTERESTING,
                "the command succeeds; to keep something that it prints, use --match or --vs");
  // The statuses with which loaders, shells and wrappers say so.
  if (signature->outcome == OUTCOME_ERROR && (signature->code == 126 || signature->code == 127))
    return fail(error, ERROR_USAGE, "the command's program cannot start%s",
                runner_context(criterion->runner)->memory_limit > 0
                    ? "; --memory-limit may be too low"
                    : "");
  if (signature->bad_flags)
    return fail(error, ERROR_USAGE, "llc refuses its command line, whatever the input");
  if (looks_newer(signature))
    return fail(error, ERROR_INPUT,
                "this llc cannot read the input, which seems to come from a newer llc; use that "
                "one, or --match to reduce this very error");
  if (signature->while_reading && signature->outcome == OUTCOME_ERROR &&
      !g_str_equal(setup->suffix, ".mir"))
    return fail(error, ERROR_INPUT, "llc cannot read the input");
  return true;
}

static Goal choose_goal(const Criterion *criterion, const Setup *setup, const Run *run) {
  CommandKind kind = setup->commands.command->kind;
  if (kind == COMMAND_SCRIPT || kind == COMMAND_CALLBACK)
    return GOAL_SUCCESS;
  if (criterion->counted && run_succeeded(run))
    return GOAL_COUNT;
  if (criterion->wanted->len > 0 || (criterion->unwanted->len > 0 && run_succeeded(run)))
    return GOAL_PATTERNS;
  return setup->commands.reference && run_succeeded(run) ? GOAL_DIFFERENCE : GOAL_FAILURE;
}

typedef struct {
  Criterion *criterion;
  const Setup *setup;
} Learner;

static bool check_original(const Learner *learner, const Response *response, GError **error) {
  const Criterion *criterion = learner->criterion;
  Goal goal = choose_goal(criterion, learner->setup, response->run);
  if (goal == GOAL_SUCCESS)
    return run_succeeded(response->run) ||
           fail(error, ERROR_NOT_INTERESTING,
                learner->setup->commands.command->kind == COMMAND_CALLBACK
                    ? "the test rejects it"
                    : "the test does not exit with 0");
  return (goal != GOAL_FAILURE ||
          check_failure(criterion, learner->setup, response->signature, error)) &&
         check_patterns(criterion, response->run, error);
}

static bool is_worth_keeping(const Response *response, void *learner) {
  return check_original(learner, response, NULL);
}

static bool refuse(const Criterion *criterion, const Command *command, const char *name,
                   const Run *run, GError **error) {
  const Context *context = runner_context(criterion->runner);
  if (stop_requested(context->stop)) {
    g_clear_error(error);
    return fail(error, ERROR_STOPPED, "stopped");
  }
  explain_refusal(&(Refusal){context, criterion->test, command, name, run}, error);
  return false;
}

static char *find_suspect(const Criterion *criterion) {
  const Response *original = criterion->original;
  if (original->signature->function || criterion->goal != GOAL_PATTERNS)
    return g_strdup(original->signature->function);
  char *name = function_showing(criterion->wanted, original->run->out->str);
  return name ? name : function_showing(criterion->wanted, original->run->err->str);
}

static void announce(Criterion *criterion, const Setup *setup, Task *on_empty) {
  const Notes *notes = &runner_context(criterion->runner)->notes;
  if (criterion->goal == GOAL_FAILURE) {
    criterion->failure = signature_line(criterion->original->signature);
    note(notes, NOTE_INFO, "keeping this failure: %s", criterion->failure);
  }
  if (setup->commands.reference || criterion->original->signature->function)
    return;
  const Response *empty = task_await(on_empty, NULL);
  if (empty && empty->run->ending != ENDING_TIMEOUT && criterion_accepts(criterion, empty))
    note(notes, NOTE_WARNING, "the test accepts even an empty file, so it may %scheck too little",
         setup->commands.command->kind == COMMAND_SCRIPT ? "ignore its argument or " : "");
}

static bool settles(const Learner *learner, const Response *response) {
  return !response->run->warm ||
         (check_original(learner, response, NULL) && !may_be_memory_error(response->signature));
}

// The runs overlap, and that of the empty file also has the warm llc started meanwhile.
bool criterion_learn(Criterion *criterion, const Setup *setup, const char *name, GBytes *input,
                     Start start, GError **error) {
  Runner *runner = criterion->runner;
  const Commands *commands = &setup->commands;
  Learner learner = {criterion, setup};
  Request request = criterion_request(criterion, setup, input);
  request.start = start;
  request.accepts = is_worth_keeping;
  request.data = &learner;
  g_autoptr(Task) first = runner_start(runner, &request);
  g_autoptr(Task) second = NULL;
  if (commands->reference) {
    g_autoptr(GBytes) text = setup_reference_text(setup, input);
    Request other = criterion_reference_request(criterion, setup, text);
    other.start = START_COLD;
    second = runner_start(runner, &other);
  }
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  g_autoptr(Task) on_empty = runner_start(runner, &(Request){.command = commands->command,
                                                             .text = nothing,
                                                             .suffix = setup->suffix,
                                                             .expected = EMPTY_FILE_SECONDS});
  const Response *original = task_await(first, error);
  if (original && !settles(&learner, original)) {
    request.start = START_COLD;
    task_free(first);
    original = task_await(first = runner_start(runner, &request), error);
  }
  if (!original)
    return false;
  if (!check_original(&learner, original, error))
    return refuse(criterion, commands->command, name, original->run, error);
  criterion->original = response_ref(original);
  criterion->goal = choose_goal(criterion, setup, original->run);
  criterion->suspect = find_suspect(criterion);
  const Response *reference = second ? task_await(second, error) : NULL;
  if (second && !reference)
    return false;
  if (reference && !check_contrast(criterion, original->run, reference->run, error))
    return !run_succeeded(reference->run) &&
           refuse(criterion, commands->reference, name, reference->run, error);
  announce(criterion, setup, on_empty);
  return true;
}
