// A trial asks up to four questions about a text, and stops at the first "no". A command goes
// before the verifier, since its own run mostly answers both. A script or callback goes after it,
// since the warm verifier is far cheaper. A cold trial asks all at once.
//
// The trials of programs ask none of these. They wait until there are enough for one link.
#include "oracle/oracle.h"

#include "oracle/wrong_result.h"

// Until a text has been adopted, runs are expected to take so much longer than the input's. A first
// run that is cut short would send the whole search astray.
enum { UNFITTED_SECONDS = 1 };

// The trials after an accepted one were mostly started in vain. So a batch of programs is small at
// first, and doubles as long as all are rejected.
enum { SMALLEST_BATCH = 16, LARGEST_BATCH = 64, BYTES_PER_PLACE = 4 << 10 };

typedef enum { ASK_TEST, ASK_VERIFIER, ASK_REFERENCE, ASK_CONTROL, QUESTIONS } Question;
typedef enum { UNKNOWN, YES, NO } Answer;

struct Oracle {
  Criterion *criterion;
  Runner *runner;
  Setup setup;
  Verifier *verifier;
  MakeControl make_control;
  void *control_data;
  size_t batch;               // places; a long text takes several
  GQueue pending;             // of Trial, oldest first
  bool trusts_reading;        // a run of the command that got past reading needs no verifier
  double expected[QUESTIONS]; // seconds, as the best text took; 0: none has been adopted
};

struct Trial {
  Oracle *oracle;
  GBytes *text;
  const char *name;
  Start start;
  Margin margin;
  Verdict verdict;
  bool ran_program;
  Answer answers[QUESTIONS];
  Task *tasks[QUESTIONS];
};

Oracle *oracle_new(Criterion *criterion, const Setup *setup, Verifier *verifier) {
  Oracle *oracle = g_new(Oracle, 1);
  *oracle = (Oracle){.criterion = criterion,
                     .runner = criterion_runner(criterion),
                     .setup = *setup,
                     .batch = SMALLEST_BATCH,
                     .verifier = verifier,
                     .trusts_reading = verifier && verifier_is_test(verifier)};
  return oracle;
}

void oracle_free(Oracle *oracle) {
  g_free(oracle);
}

void oracle_be_thorough(Oracle *oracle, MakeControl make, void *data) {
  oracle->trusts_reading = false;
  oracle->make_control = make;
  oracle->control_data = data;
}

bool oracle_batches(const Oracle *oracle) {
  return criterion_goal(oracle->criterion) == GOAL_WRONG_RESULT;
}

bool oracle_needs_verifier(const Oracle *oracle) {
  const Criterion *criterion = oracle->criterion;
  return !oracle_batches(oracle) &&
         (!oracle->trusts_reading ||
          criterion_reading(criterion, criterion_original(criterion)) != READING_PASSED);
}

size_t oracle_jobs(const Oracle *oracle) {
  return oracle_batches(oracle) ? oracle->batch : runner_context(oracle->runner)->jobs;
}

bool oracle_is_busy(const Oracle *oracle) {
  if (!oracle_batches(oracle))
    return runner_pending(oracle->runner) >= oracle_jobs(oracle);
  size_t places = 0;
  for (const GList *link = oracle->pending.head; link; link = link->next)
    places += 1 + g_bytes_get_size(((const Trial *)link->data)->text) / BYTES_PER_PLACE;
  return places >= oracle->batch;
}

static const Response *response_to(const Trial *trial, Question question) {
  return trial->tasks[question] ? task_response(trial->tasks[question]) : NULL;
}

static Request request_for(const Trial *trial, Question question, GBytes *text) {
  const Oracle *oracle = trial->oracle;
  if (question == ASK_VERIFIER)
    return verifier_request(oracle->verifier, text);
  Request request = (question == ASK_REFERENCE ? criterion_reference_request : criterion_request)(
      oracle->criterion, &oracle->setup, text);
  request.start = trial->start;
  request.name = trial->name;
  request.insists = trial->start != START_WARM;
  if (oracle->verifier && question != ASK_CONTROL) {
    double fitted = oracle->expected[question];
    request.purpose = PURPOSE_TEST;
    request.expected = fitted > 0 ? fitted : request.expected + UNFITTED_SECONDS;
  }
  return request;
}

// The text to run for a question. NULL if the answer is yes without a run.
static GBytes *text_for(const Trial *trial, Question question) {
  const Oracle *oracle = trial->oracle;
  switch (question) {
  case ASK_VERIFIER:
    return oracle->verifier && verifier_command(oracle->verifier) ? g_bytes_ref(trial->text) : NULL;
  case ASK_REFERENCE:
    return oracle->setup.commands.reference ? setup_reference_text(&oracle->setup, trial->text)
                                            : NULL;
  case ASK_CONTROL:
    return oracle->make_control ? oracle->make_control(trial->text, oracle->control_data) : NULL;
  default:
    return g_bytes_ref(trial->text);
  }
}

static void ask(Trial *trial, Question question) {
  g_autoptr(GBytes) text = text_for(trial, question);
  if (!text) {
    trial->answers[question] = YES;
    return;
  }
  Request request = request_for(trial, question, text);
  trial->tasks[question] = runner_start(trial->oracle->runner, &request);
}

static bool is_due(const Trial *trial, Question question) {
  const Answer *answers = trial->answers;
  if (answers[question] != UNKNOWN || trial->tasks[question])
    return false;
  if (trial->start != START_WARM)
    return true;
  Question first =
      criterion_goal(trial->oracle->criterion) == GOAL_SUCCESS ? ASK_VERIFIER : ASK_TEST;
  return question == first || answers[first] == YES;
}

static void take_test(Trial *trial, const Response *response) {
  const Oracle *oracle = trial->oracle;
  Criterion *criterion = oracle->criterion;
  bool accepted = criterion_accepts(criterion, response) &&
                  criterion_has_margin(criterion, response, trial->margin);
  Reading reading = criterion_reading(criterion, response);
  trial->answers[ASK_TEST] = accepted ? YES : NO;
  if (oracle->verifier)
    criterion_notice(criterion, oracle->setup.commands.command, trial->text, response);
  // A pattern may match the complaint of an llc that never got as far as the bug.
  if (reading == READING_FAILED && !criterion_original(criterion)->signature->while_reading) {
    trial->answers[ASK_VERIFIER] = NO;
    if (oracle->verifier)
      verifier_show(oracle->verifier, response->run);
  } else if (reading == READING_PASSED && oracle->trusts_reading) {
    trial->answers[ASK_VERIFIER] = YES;
  }
}

static bool has_news(const Trial *trial, Question question) {
  return trial->answers[question] == UNKNOWN && response_to(trial, question) &&
         (question != ASK_REFERENCE || response_to(trial, ASK_TEST));
}

static void take_news(Trial *trial, Question question) {
  const Oracle *oracle = trial->oracle;
  const Response *response = response_to(trial, question);
  bool yes = false;
  if (question == ASK_TEST) {
    take_test(trial, response);
    return;
  }
  if (question == ASK_REFERENCE)
    yes = criterion_contrasts(oracle->criterion, response_to(trial, ASK_TEST), response);
  else if (question == ASK_CONTROL)
    yes = !criterion_lacks(oracle->criterion, response);
  else if (!(yes = verifier_passes(oracle->verifier, response->run)))
    verifier_show(oracle->verifier, response->run);
  trial->answers[question] = yes ? YES : NO;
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

// Goes as far as it can without waiting for a run.
static void proceed(Trial *trial) {
  for (Question question = 0; question < QUESTIONS;) {
    if (has_news(trial, question)) {
      take_news(trial, question);
    } else if (is_due(trial, question)) {
      ask(trial, question);
    } else {
      question++;
      continue;
    }
    if ((trial->verdict = verdict_of(trial)) != VERDICT_PENDING) {
      conclude(trial);
      return;
    }
    question = 0;
  }
}

static void recall(Trial *trial) {
  const Oracle *oracle = trial->oracle;
  trial->verdict =
      wrong_result_recall(oracle->criterion, &oracle->setup.commands, trial->text, trial->start);
  if (trial->verdict != VERDICT_PENDING)
    conclude(trial);
}

// Judges the oldest pending trial, and all that start as it does.
static bool judge_programs(Oracle *oracle, GError **error) {
  Start start = ((const Trial *)oracle->pending.head->data)->start;
  g_autoptr(GPtrArray) trials = g_ptr_array_new();
  g_autoptr(GPtrArray) texts = g_ptr_array_new();
  for (const GList *link = oracle->pending.head; link; link = link->next)
    if (((const Trial *)link->data)->start == start) {
      g_ptr_array_add(trials, link->data);
      g_ptr_array_add(texts, ((const Trial *)link->data)->text);
    }
  if (!wrong_result_judge(oracle->criterion, &oracle->setup.commands, texts, start, error))
    return false;
  oracle->batch = MIN(2 * oracle->batch, LARGEST_BATCH);
  for (size_t i = 0; i < trials->len; i++) {
    Trial *trial = trials->pdata[i];
    trial->ran_program = true;
    recall(trial);
    oracle->batch = trial->verdict == VERDICT_INTERESTING ? SMALLEST_BATCH : oracle->batch;
  }
  return true;
}

// Borrows the text of `wanted`.
static Trial *begin(Trial wanted) {
  Trial *trial = g_memdup2(&wanted, sizeof wanted);
  g_bytes_ref(trial->text);
  g_queue_push_tail(&trial->oracle->pending, trial);
  if (!oracle_batches(trial->oracle))
    proceed(trial);
  else if (trial->start != START_FRESH)
    recall(trial);
  return trial;
}

Trial *oracle_start(Oracle *oracle, GBytes *candidate, Margin margin) {
  return begin((Trial){.oracle = oracle, .text = candidate, .margin = margin});
}

Trial *oracle_start_confirming(Oracle *oracle, GBytes *text, const char *name, Start start) {
  return begin(
      (Trial){.oracle = oracle, .text = text, .name = name, .start = start, .margin = MARGIN_NONE});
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

double trial_cost(const Trial *trial) {
  const Response *response = response_to(trial, ASK_TEST);
  return response ? criterion_cost(trial->oracle->criterion, response->run) : 0;
}

bool trial_was_cached(const Trial *trial) {
  for (Question question = 0; question < QUESTIONS; question++)
    if (trial->tasks[question] && !task_was_cached(trial->tasks[question]))
      return false;
  return !trial->ran_program;
}

static Trial *first_with_news(const Oracle *oracle) {
  for (const GList *link = oracle->pending.head; link; link = link->next)
    for (Question question = 0; question < QUESTIONS; question++)
      if (has_news(link->data, question))
        return link->data;
  return NULL;
}

bool oracle_wait(Oracle *oracle, GError **error) {
  if (oracle_batches(oracle))
    return oracle->pending.length == 0 || judge_programs(oracle, error);
  for (size_t pending = oracle->pending.length;;) {
    Trial *trial = first_with_news(oracle);
    if (trial)
      proceed(trial);
    else if (pending == 0 || oracle->pending.length < pending)
      return true;
    else if (!runner_wait(oracle->runner, error))
      return false;
  }
}

Verdict trial_await(Trial *trial, GError **error) {
  while (trial->verdict == VERDICT_PENDING && oracle_wait(trial->oracle, error))
    continue;
  return trial->verdict;
}

Verdict oracle_judge(Oracle *oracle, GBytes *text, GError **error) {
  g_autoptr(Trial) trial = oracle_start(oracle, text, MARGIN_NONE);
  return trial_await(trial, error);
}

void oracle_adopt(Oracle *oracle, const Trial *trial) {
  for (Question question = 0; question < QUESTIONS; question++)
    if (response_to(trial, question))
      oracle->expected[question] = run_seconds(response_to(trial, question)->run) + DBL_MIN;
}
