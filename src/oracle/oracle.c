// A trial asks up to four questions about a text, and stops at the first "no". A command goes
// before the verifier, since its own run mostly answers both. A script or callback goes after it,
// since the warm verifier is far cheaper. A cold trial asks all at once.
#include "oracle/oracle.h"

#include "base/error.h"

// A failure that shows in one run of four is then missed once in 30 times.
enum { FLAKY_TRIES = 12 };

typedef enum { ASK_TEST, ASK_VERIFIER, ASK_REFERENCE, ASK_CONTROL, QUESTIONS } Question;
typedef enum { UNKNOWN, YES, NO } Answer;

struct Oracle {
  Criterion *criterion;
  Runner *runner;
  Setup setup;
  Verifier *verifier;
  MakeControl make_control;
  void *control_data;
  GQueue pending; // of Trial, oldest first
  bool searching;
  bool trusts_reading;        // a run of the command that got past reading needs no verifier
  double expected[QUESTIONS]; // seconds, as the best text took
};

struct Trial {
  Oracle *oracle;
  GBytes *text;
  Start start;
  Verdict verdict;
  Answer answers[QUESTIONS];
  Task *tasks[QUESTIONS];
};

Oracle *oracle_new(Criterion *criterion, const Setup *setup, Verifier *verifier) {
  Oracle *oracle = g_new(Oracle, 1);
  *oracle = (Oracle){.criterion = criterion,
                     .runner = criterion_runner(criterion),
                     .setup = *setup,
                     .verifier = verifier,
                     .trusts_reading = verifier && verifier_is_test(verifier)};
  return oracle;
}

void oracle_free(Oracle *oracle) {
  g_free(oracle);
}

bool oracle_require_control(Oracle *oracle, MakeControl make, void *data) {
  bool is_new = !oracle->make_control;
  oracle->make_control = make;
  oracle->control_data = data;
  return is_new;
}

size_t oracle_jobs(const Oracle *oracle) {
  return runner_context(oracle->runner)->jobs;
}

size_t oracle_pending(const Oracle *oracle) {
  return oracle->pending.length;
}

static const Response *response_to(const Trial *trial, Question question) {
  return trial->tasks[question] ? task_response(trial->tasks[question]) : NULL;
}

const Response *trial_response(const Trial *trial) {
  return response_to(trial, ASK_TEST);
}

const Response *trial_reference_response(const Trial *trial) {
  return response_to(trial, ASK_REFERENCE);
}

static Task *start_run(const Oracle *oracle, Question question, GBytes *text, Start start) {
  bool is_reference = question == ASK_REFERENCE;
  g_autoptr(GBytes) other = is_reference ? setup_reference_text(&oracle->setup, text) : NULL;
  Request request = other ? criterion_reference_request(oracle->criterion, &oracle->setup, other)
                          : criterion_request(oracle->criterion, &oracle->setup, text);
  request.start = start;
  if (oracle->searching && question != ASK_CONTROL) {
    request.purpose = PURPOSE_TEST;
    request.expected = oracle->expected[question];
  }
  return runner_start(oracle->runner, &request);
}

static bool has_gate(const Oracle *oracle) {
  return oracle->verifier && verifier_command(oracle->verifier);
}

// Starts the run that answers the question, or answers it if none is needed.
static void ask(Trial *trial, Question question) {
  const Oracle *oracle = trial->oracle;
  g_autoptr(GBytes) control = question == ASK_CONTROL && oracle->make_control
                                  ? oracle->make_control(trial->text, oracle->control_data)
                                  : NULL;
  Task **task = &trial->tasks[question];
  if (question == ASK_TEST || (question == ASK_REFERENCE && oracle->setup.commands.reference))
    *task = start_run(oracle, question, trial->text, trial->start);
  else if (question == ASK_VERIFIER && has_gate(oracle))
    // Where the cold command has verified the text as well, the warm llc will do.
    *task = verifier_start(oracle->verifier, trial->text,
                           oracle->trusts_reading ? START_WARM : trial->start);
  else if (control)
    *task = start_run(oracle, question, control, START_WARM);
  else
    trial->answers[question] = YES;
}

static bool is_due(const Trial *trial, Question question) {
  const Answer *answers = trial->answers;
  if (answers[question] != UNKNOWN || trial->tasks[question])
    return false;
  if (trial->start != START_WARM && question != ASK_CONTROL)
    return true;
  Question first =
      criterion_goal(trial->oracle->criterion) == GOAL_SUCCESS ? ASK_VERIFIER : ASK_TEST;
  return question == first || answers[first] == YES;
}

static void take_test(Trial *trial, const Response *response) {
  const Oracle *oracle = trial->oracle;
  Criterion *criterion = oracle->criterion;
  bool accepted = criterion_accepts(criterion, response);
  Reading reading = criterion_reading(criterion, response);
  trial->answers[ASK_TEST] = accepted ? YES : NO;
  if (oracle->searching)
    criterion_notice(criterion, response, trial->text);
  // A pattern may match the complaint of an llc that never got as far as the bug.
  if (reading == READING_FAILED && !criterion_original(criterion)->signature->while_reading) {
    trial->answers[ASK_VERIFIER] = NO;
    if (oracle->verifier)
      verifier_show(oracle->verifier, response->run);
  } else if (reading == READING_PASSED && oracle->trusts_reading && trial->start == START_WARM) {
    trial->answers[ASK_VERIFIER] = YES;
  }
}

static bool has_news(const Trial *trial, Question question) {
  return trial->answers[question] == UNKNOWN && response_to(trial, question) &&
         (question != ASK_REFERENCE || response_to(trial, ASK_TEST));
}

static bool take_news(Trial *trial, Question question, GError **error) {
  Criterion *criterion = trial->oracle->criterion;
  const Response *response = response_to(trial, question);
  bool yes = false;
  if (question == ASK_TEST) {
    take_test(trial, response);
    return true;
  }
  if (question == ASK_REFERENCE)
    yes = criterion_contrasts(criterion, response_to(trial, ASK_TEST), response);
  else if (question == ASK_CONTROL)
    yes = !criterion_lacks(criterion, response);
  else if (!verifier_judge(trial->oracle->verifier, response, &yes, error))
    return false;
  trial->answers[question] = yes ? YES : NO;
  return true;
}

static Verdict verdict_of(const Trial *trial) {
  Verdict verdict = VERDICT_INTERESTING;
  if (trial->answers[ASK_VERIFIER] == NO)
    return VERDICT_INVALID;
  for (Question question = 0; question < QUESTIONS; question++) {
    if (trial->answers[question] == NO)
      return VERDICT_BORING;
    if (trial->answers[question] == UNKNOWN)
      verdict = VERDICT_PENDING;
  }
  return verdict;
}

static void conclude(Trial *trial) {
  for (Question question = 0; question < QUESTIONS; question++)
    if (!response_to(trial, question))
      g_clear_pointer(&trial->tasks[question], task_free);
  g_clear_pointer(&trial->text, g_bytes_unref);
  g_queue_remove(&trial->oracle->pending, trial);
}

// Goes as far as it can without waiting for a run. The verifier's response may call for a check of
// the input, which does wait, so it is left for later unless `may_wait`.
static bool proceed(Trial *trial, bool may_wait, GError **error) {
  for (Question question = 0; question < QUESTIONS;) {
    bool news = has_news(trial, question);
    if (news && question == ASK_VERIFIER && !may_wait)
      news = run_succeeded(response_to(trial, question)->run) &&
             !run_dropped_debug_info(response_to(trial, question)->run);
    if (!news && !is_due(trial, question)) {
      question++;
      continue;
    }
    if (!news)
      ask(trial, question);
    else if (!take_news(trial, question, error))
      return false;
    if ((trial->verdict = verdict_of(trial)) != VERDICT_PENDING) {
      conclude(trial);
      break;
    }
    question = 0;
  }
  return true;
}

static Trial *start_trial(Oracle *oracle, GBytes *text, Start start) {
  Trial *trial = g_new(Trial, 1);
  *trial = (Trial){.oracle = oracle, .text = g_bytes_ref(text), .start = start};
  g_queue_push_tail(&oracle->pending, trial);
  proceed(trial, false, NULL);
  return trial;
}

Trial *oracle_start(Oracle *oracle, GBytes *candidate) {
  return start_trial(oracle, candidate, START_WARM);
}

Trial *oracle_start_cold(Oracle *oracle, GBytes *candidate) {
  return start_trial(oracle, candidate, START_FRESH);
}

void trial_free(Trial *trial) {
  if (!trial)
    return;
  if (trial->verdict == VERDICT_PENDING)
    conclude(trial);
  for (Question question = 0; question < QUESTIONS; question++)
    task_free(trial->tasks[question]);
  g_free(trial);
}

Verdict trial_verdict(const Trial *trial) {
  return trial->verdict;
}

bool trial_was_cached(const Trial *trial) {
  for (Question question = 0; question < QUESTIONS; question++)
    if (trial->tasks[question] && !task_was_cached(trial->tasks[question]))
      return false;
  return true;
}

static Trial *first_with_news(const Oracle *oracle) {
  for (const GList *link = oracle->pending.head; link; link = link->next)
    for (Question question = 0; question < QUESTIONS; question++)
      if (has_news(link->data, question))
        return link->data;
  return NULL;
}

bool oracle_wait(Oracle *oracle, GError **error) {
  for (size_t pending = oracle_pending(oracle);;) {
    Trial *trial = first_with_news(oracle);
    if (!trial && (pending == 0 || oracle_pending(oracle) < pending))
      return true;
    if (trial ? !proceed(trial, true, error) : !runner_wait(oracle->runner, error))
      return false;
  }
}

Verdict trial_await(Trial *trial, GError **error) {
  while (trial->verdict == VERDICT_PENDING && oracle_wait(trial->oracle, error))
    continue;
  return trial->verdict;
}

static void expect_as(Oracle *oracle, Question question, const Response *response) {
  if (response)
    oracle->expected[question] = run_seconds(response->run) + DBL_MIN;
}

void oracle_adopt(Oracle *oracle, const Trial *trial) {
  expect_as(oracle, ASK_TEST, trial_response(trial));
  expect_as(oracle, ASK_REFERENCE, trial_reference_response(trial));
}

Verdict oracle_retry(Oracle *oracle, GBytes *text, GError **error) {
  Runner *runner = oracle->runner;
  if (criterion_goal(oracle->criterion) != GOAL_FAILURE || runner_context(runner)->repeat > 0 ||
      runner_cold_tries(runner) > 1)
    return VERDICT_BORING;
  runner_set_cold_tries(runner, FLAKY_TRIES);
  g_autoptr(Trial) trial = oracle_start_cold(oracle, text);
  Verdict verdict = trial_await(trial, error);
  if (verdict == VERDICT_INTERESTING)
    note(&runner_context(runner)->notes, NOTE_WARNING,
         "the failure is flaky, so the result may need several runs to show it");
  else
    runner_set_cold_tries(runner, 1);
  return verdict;
}

static Response *run_cold(Oracle *oracle, GBytes *input, GError **error) {
  g_autoptr(Task) task = start_run(oracle, ASK_TEST, input, START_COLD);
  const Response *response = task_await(task, error);
  return response ? response_ref(response) : NULL;
}

static Response *cold_response(Oracle *oracle, GBytes *input, GError **error) {
  g_autoptr(Response) cold = run_cold(oracle, input, error);
  if (!cold || criterion_accepts(oracle->criterion, cold))
    return g_steal_pointer(&cold);
  Verdict verdict = oracle_retry(oracle, input, error);
  if (verdict == VERDICT_INTERESTING)
    return run_cold(oracle, input, error);
  if (verdict != VERDICT_PENDING)
    fail(error, ERROR_NOT_INTERESTING, "the failure does not show in a second run; try --repeat=N");
  return NULL;
}

// The run of `task`, if that shows what is kept, or else a cold one that does.
static Response *first_response(Oracle *oracle, Task *task, GBytes *input, GError **error) {
  const Response *quick = task_await(task, error);
  if (!quick || criterion_accepts(oracle->criterion, quick))
    return quick ? response_ref(quick) : NULL;
  Response *cold = cold_response(oracle, input, error);
  if (cold)
    runner_go_cold(oracle->runner, oracle->setup.commands.command,
                   "warm and cold runs disagree on the input");
  return cold;
}

bool oracle_begins_cold(const Criterion *criterion, const Commands *commands) {
  return criterion_goal(criterion) == GOAL_UNKNOWN &&
         (commands->reference || command_has_role(commands->command, FLAG_LOADS));
}

// Runs the input as the tests to come will be run. The criterion learns from it first, if need be.
static Response *run_input(Oracle *oracle, const char *name, GBytes *input, GError **error) {
  Criterion *criterion = oracle->criterion;
  const Commands *commands = &oracle->setup.commands;
  Request request = criterion_request(criterion, &oracle->setup, input);
  // With a plugin, a probe would be cold, and say nothing of the warm tests to come.
  if (command_has_role(commands->command, FLAG_LOADS))
    request.purpose = PURPOSE_TEST;
  g_autoptr(Task) task = NULL;
  if (criterion_goal(criterion) == GOAL_UNKNOWN) {
    bool is_warm = runner_is_warm(oracle->runner, commands->command);
    Start start = oracle_begins_cold(criterion, commands) ? START_COLD : START_WARM;
    if (is_warm && start == START_COLD)
      task = runner_start(oracle->runner, &request); // overlaps with the cold run
    if (!criterion_learn(criterion, &oracle->setup, name, input, start, error))
      return NULL;
    const Response *original = criterion_original(criterion);
    if (!is_warm || original->run->warm)
      return response_ref(original);
  }
  if (!task)
    task = runner_start(oracle->runner, &request);
  return first_response(oracle, task, input, error);
}

bool oracle_begin(Oracle *oracle, const char *name, GBytes *input, GError **error) {
  Criterion *criterion = oracle->criterion;
  const Commands *commands = &oracle->setup.commands;
  g_autoptr(Response) first = run_input(oracle, name, input, error);
  if (!first)
    return false;
  expect_as(oracle, ASK_TEST, first);
  if (commands->reference) {
    g_autoptr(Task) other = start_run(oracle, ASK_REFERENCE, input, START_WARM);
    if (!task_await(other, error))
      return false;
    expect_as(oracle, ASK_REFERENCE, task_response(other));
  }
  oracle->searching = true;
  // An input that got past reading is checked only if a candidate is ever rejected.
  return !oracle->verifier ||
         (oracle->trusts_reading && criterion_reading(criterion, first) == READING_PASSED) ||
         verifier_check_input(oracle->verifier, error);
}

static bool go_cold(Oracle *oracle, const Command *command) {
  bool was_warm = command && runner_is_warm(oracle->runner, command);
  if (was_warm)
    runner_go_cold(oracle->runner, command, "a cold run did not confirm the result");
  return was_warm;
}

bool oracle_distrust(Oracle *oracle, Verdict verdict) {
  bool had_shortcut = go_cold(oracle, oracle->setup.commands.command);
  had_shortcut |= go_cold(oracle, oracle->setup.commands.reference);
  // A test that changes its mind says nothing against the gate.
  if (verdict == VERDICT_BORING || !oracle->verifier)
    return had_shortcut;
  had_shortcut |= go_cold(oracle, verifier_command(oracle->verifier)) || oracle->trusts_reading;
  oracle->trusts_reading = false;
  return had_shortcut;
}
