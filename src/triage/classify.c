#include "triage/classify.h"

#include "base/error.h"
#include "stages/front/bitcode.h"
#include "stages/front/front.h"
#include "triage/input.h"
#include "triage/refusal.h"
#include "triage/reproduce.h"
#include "triage/source.h"
#include "triage/target.h"

// A second run of everything would double the cost. So a failure is run again, cold, until this
// many inputs have shown it twice, and from then on only if it has ever proved flaky.
enum { STEADY_INPUTS = 3 };

// An input whose runs are under way.
typedef struct {
  Input *input;
  GStrv words;
  Command *command;
  GBytes *content;
  bool is_source;    // its command is a compiler
  Task *task;        // its latest run, under llc
  Response *compile; // or under a compiler, whose jobs are run one after another
  Response *first;   // NULL during the first run
  size_t runs;
  bool compiles; // it is a program, and must be run to get its result
} Subject;

typedef struct {
  size_t steady_inputs;
  bool flaky;
} Trust;

typedef struct {
  Triage *triage;
  GQueue waiting;      // of Input
  GPtrArray *subjects; // those under way, oldest first
  GPtrArray *programs; // of Input: those that compile, and are yet to be run
  GHashTable *trust;   // from a signature's line to its Trust
  size_t total;
  size_t finished;
} Classifier;

static void subject_free(void *data) {
  Subject *subject = data;
  task_free(subject->task);
  response_unref(subject->compile);
  response_unref(subject->first);
  g_strfreev(subject->words);
  command_free(subject->command);
  g_bytes_unref(subject->content);
  g_free(subject);
}

static void classifier_clear(Classifier *classifier) {
  g_ptr_array_unref(classifier->subjects);
  g_ptr_array_unref(classifier->programs);
  g_queue_clear(&classifier->waiting);
  g_hash_table_unref(classifier->trust);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Classifier, classifier_clear)

static bool plan(Classifier *classifier, const GPtrArray *inputs, const char *what,
                 GError **error) {
  Triage *triage = classifier->triage;
  for (size_t i = 0; i < inputs->len; i++) {
    Input *input = inputs->pdata[i];
    if (!input_load(triage, input, error))
      return false;
    // An outdated result could put one bug in two buckets: under its old id, and under today's. A
    // flaky witness would leave its bug unchecked until llc changes.
    if (input->result.outdated || (input->witness && input->result.status == RESULT_FLAKY))
      result_clear(&input->result);
    if (input->result.status == RESULT_PENDING)
      g_queue_push_tail(&classifier->waiting, input);
  }
  classifier->total = classifier->waiting.length;
  note(&triage->config.context.notes, NOTE_INFO, "%s: %zu to run, %zu done before", what,
       classifier->total, inputs->len - classifier->total);
  return true;
}

static Request request_for(const Subject *subject, Start start) {
  return (Request){.command = subject->command,
                   .text = subject->content,
                   .suffix = input_suffix(input_kind(subject->content)),
                   .start = start,
                   .plain_heap = true};
}

// NULL while that run is pending.
static const Response *latest_response(const Subject *subject) {
  return subject->is_source ? subject->compile : task_response(subject->task);
}

// Sets the input aside if it cannot be run.
static bool start_run(const Classifier *classifier, Subject *subject, Start start, GError **error) {
  Triage *triage = classifier->triage;
  if (!subject->is_source) {
    Request request = request_for(subject, start);
    task_free(subject->task);
    subject->task = runner_start(triage->runner, &request);
    return true;
  }
  g_autoptr(GError) problem = NULL;
  response_unref(subject->compile);
  subject->compile =
      source_compile(triage, subject->input, subject->content, as_words(subject->words), &problem);
  return subject->compile ||
         (triage_can_go_on(problem, error) &&
          input_set_aside(triage, subject->input, RESULT_UNREADABLE, problem->message, error));
}

// Runs the input, unless there is nothing to run.
static bool start_input(Classifier *classifier, Input *input, GError **error) {
  Triage *triage = classifier->triage;
  g_autoptr(GError) problem = NULL;
  g_autoptr(GBytes) content = input_read(triage, input, &problem);
  if (content && input->size == 0)
    fail(&problem, ERROR_INPUT, "it is empty");
  GStrv words = problem ? NULL : input_command(triage, input, content, &problem);
  if (!words) {
    classifier->finished++;
    return input_set_aside(triage, input, RESULT_UNREADABLE, problem->message, error);
  }
  Subject *subject = g_new(Subject, 1);
  *subject = (Subject){.input = input,
                       .words = words,
                       .command = command_parse(as_words(words)),
                       .content = g_steal_pointer(&content),
                       .is_source = front_is_compiler(as_words(words))};
  g_ptr_array_add(classifier->subjects, subject);
  return start_run(classifier, subject, input->witness ? START_COLD : START_WARM, error);
}

static Trust *trust_in(Classifier *classifier, const Signature *signature) {
  g_autofree char *line = signature_line(signature);
  if (!g_hash_table_contains(classifier->trust, line))
    g_hash_table_insert(classifier->trust, g_strdup(line), g_new0(Trust, 1));
  return g_hash_table_lookup(classifier->trust, line);
}

// Bitcode shows its triple once llc has printed it as text.
static const char *find_target(const Triage *triage, const Subject *subject) {
  const char *target = target_of(subject->command, subject->content);
  if (!target && !subject->is_source && input_kind(subject->content) == INPUT_BITCODE) {
    g_autoptr(GBytes) text =
        bitcode_as_text(triage->runner, subject->command, subject->content, NULL);
    target = target_of(subject->command, text);
  }
  return target ? target : triage->default_target;
}

// Gives the input the result that all its runs have shown.
static bool conclude(Classifier *classifier, Subject *subject, GError **error) {
  Triage *triage = classifier->triage;
  const Witness *witness = subject->input->witness;
  Result *result = &subject->input->result;
  const Outcome outcome = subject->first->signature->outcome;
  g_autofree char *moot = witness ? why_witness_is_moot(triage->runner, witness, subject->command,
                                                        latest_response(subject))
                                  : NULL;
  if (moot)
    return input_set_aside(triage, subject->input, RESULT_UNREADABLE, moot, error);
  if (outcome == OUTCOME_SUCCESS &&
      (witness ? failure_is_wrong_code(witness->failure) : triage->config.run)) {
    subject->compiles = true;
    result->target = find_target(triage, subject);
    g_ptr_array_add(classifier->programs, subject->input);
    return true;
  }
  if (outcome == OUTCOME_SUCCESS || outcome == OUTCOME_HANG) {
    result->status = outcome == OUTCOME_HANG ? RESULT_HANGING : RESULT_PASSING;
    result->timeout = triage_timeout(triage);
  } else {
    result->status = RESULT_FAILING;
    result->target = find_target(triage, subject);
    result->failure = failure_new(subject->first, result->target);
  }
  return input_save(triage, subject->input, error);
}

// After a run that must be confirmed: gives the input its result, or runs it again.
static bool confirm(Classifier *classifier, Subject *subject, GError **error) {
  Triage *triage = classifier->triage;
  const Signature *first = subject->first->signature;
  const Signature *latest = latest_response(subject)->signature;
  Trust *trust = trust_in(classifier, first);
  if (!signature_equal(first, latest)) {
    trust->flaky = true;
    g_autofree char *before = signature_line(first);
    g_autofree char *then = signature_line(latest);
    g_autofree char *reason = g_strdup_printf("first %s; then %s", before, then);
    return input_set_aside(triage, subject->input, RESULT_FLAKY, reason, error);
  }
  const bool trusted =
      trust->steady_inputs >= STEADY_INPUTS && !trust->flaky && !subject->input->witness;
  if (subject->runs < MAX(triage->config.repeat, trusted ? 1 : 2))
    return start_run(classifier, subject, START_FRESH, error);
  trust->steady_inputs++;
  return conclude(classifier, subject, error);
}

static bool look_for_refusal(const Triage *triage, const Subject *subject, char **reason,
                             GError **error) {
  if (subject->is_source)
    return source_find_refusal(triage, subject->input, subject->content, as_words(subject->words),
                               subject->first->signature, reason, error);
  const Request request = request_for(subject, START_COLD);
  return find_refusal(triage->runner, &request, subject->first, subject->input->witness, reason,
                      error);
}

static bool judge(Classifier *classifier, Subject *subject, GError **error) {
  Triage *triage = classifier->triage;
  if (subject->runs++ > 0)
    return confirm(classifier, subject, error);
  subject->first = response_ref(latest_response(subject));
  const Witness *witness = subject->input->witness;
  const Outcome outcome = subject->first->signature->outcome;
  // A witness that passes closes its bug, so it must pass twice. The second run prints its code,
  // which shows an intrinsic that llc does not know.
  if (outcome == OUTCOME_SUCCESS && witness) {
    if (subject->command->kind == COMMAND_LLC)
      command_set(subject->command, "o", "-");
    return confirm(classifier, subject, error);
  }
  if (outcome == OUTCOME_SUCCESS || outcome == OUTCOME_HANG)
    return conclude(classifier, subject, error);
  g_autofree char *refusal = NULL;
  if (!look_for_refusal(triage, subject, &refusal, error))
    return false;
  return refusal ? input_set_aside(triage, subject->input, RESULT_UNREADABLE, refusal, error)
                 : confirm(classifier, subject, error);
}

// Judges a run that has ended, or else waits for one.
static bool advance(Classifier *classifier, GError **error) {
  for (guint i = 0; i < classifier->subjects->len; i++) {
    Subject *subject = classifier->subjects->pdata[i];
    const bool is_pending = subject->input->result.status == RESULT_PENDING;
    if (is_pending && !latest_response(subject))
      continue;
    if (is_pending && !judge(classifier, subject, error))
      return false;
    if (subject->input->result.status != RESULT_PENDING || subject->compiles) {
      g_ptr_array_remove_index(classifier->subjects, i);
      classifier->triage->config.progress("ran %zu of %zu inputs", ++classifier->finished,
                                          classifier->total);
    }
    return true;
  }
  return runner_wait(classifier->triage->runner, error);
}

bool classify_inputs(Triage *triage, const GPtrArray *inputs, const char *what, GError **error) {
  g_auto(Classifier) classifier = {
      .triage = triage,
      .subjects = g_ptr_array_new_with_free_func(subject_free),
      .programs = g_ptr_array_new(),
      .trust = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
  };
  const size_t jobs = runner_context(triage->runner)->jobs;
  bool going = plan(&classifier, inputs, what, error);
  while (going && classifier.waiting.length + classifier.subjects->len > 0)
    going = classifier.waiting.length > 0 && classifier.subjects->len < jobs
                ? start_input(&classifier, g_queue_pop_head(&classifier.waiting), error)
                : advance(&classifier, error);
  for (size_t i = 0; going && i < classifier.programs->len; i++)
    going = program_reduce(triage, classifier.programs->pdata[i], error);
  return going;
}

bool triage_classify(Triage *triage, Shard shard, GError **error) {
  g_autoptr(GPtrArray) inputs = g_ptr_array_new();
  for (size_t i = 0; i < triage->input_count; i++)
    if (shard_holds(shard, triage->inputs[i].name))
      g_ptr_array_add(inputs, &triage->inputs[i]);
  return classify_inputs(triage, inputs, "inputs", error);
}
