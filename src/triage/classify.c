#include "triage/classify.h"

#include "base/error.h"
#include "exec/command.h"
#include "exec/pool.h"
#include "pipeline/pipeline.h"
#include "triage/input.h"

// A second run of everything would double the cost. So a failure is run again, cold, until this
// many inputs have shown it twice, and from then on only if it has ever proved flaky.
enum { WITNESSES = 3 };
// Starting a warm llc costs about as much as this many cold runs.
enum { WARM_BATCH_SIZE = 3 };

// The pending inputs that share a command.
typedef struct {
  GStrv command;
  GPtrArray *inputs;
  size_t started;
  Pool *pool; // while any of them runs
  // How the command ends on an empty file of each kind; NULL until that matters.
  Signature *on_empty[INPUT_BITCODE + 1];
} Batch;

typedef struct {
  Input *input;
  Batch *batch;
  GBytes *content;
  InputKind kind;
  Job *job;
  Signature *first; // NULL during the first run
  size_t runs;
} Task;

typedef struct {
  size_t witnesses;
  bool flaky;
} Trust;

typedef struct {
  Triage *triage;
  size_t jobs;
  GPtrArray *batches;
  size_t next_batch;
  GPtrArray *tasks;  // those under way, oldest first
  GHashTable *trust; // from a signature's line to its Trust
  size_t total;
  size_t finished;
} Classifier;

static void batch_free(void *data) {
  Batch *batch = data;
  g_strfreev(batch->command);
  g_ptr_array_unref(batch->inputs);
  g_clear_pointer(&batch->pool, pool_free);
  for (size_t i = 0; i < G_N_ELEMENTS(batch->on_empty); i++)
    g_clear_pointer(&batch->on_empty[i], signature_free);
  g_free(batch);
}

static void task_free(void *data) {
  Task *task = data;
  g_clear_pointer(&task->job, job_free);
  g_clear_pointer(&task->first, signature_free);
  g_bytes_unref(task->content);
  g_free(task);
}

static void classifier_clear(Classifier *classifier) {
  g_ptr_array_unref(classifier->tasks);
  g_ptr_array_unref(classifier->batches);
  g_hash_table_unref(classifier->trust);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Classifier, classifier_clear)

// NULL if there is nothing to run, with the reason in `problem`.
static GStrv command_for(const Triage *triage, Input *input, GError **problem) {
  g_autoptr(GBytes) content = input_read(triage, input, problem);
  if (!content)
    return NULL;
  if (input->size > 0 && input_kind(content) != INPUT_CRASH_SCRIPT)
    return input_command(triage, input, content, problem);
  fail(problem, ERROR_INPUT, input->size ? "it is a script" : "it is empty");
  return NULL;
}

static void join_batch(Classifier *classifier, GHashTable *batches, GStrv command, Input *input) {
  char *line = command_to_line((const char *const *)command);
  Batch *batch = g_hash_table_lookup(batches, line);
  if (!batch) {
    batch = g_new0(Batch, 1);
    batch->command = g_strdupv(command);
    batch->inputs = g_ptr_array_new();
    g_ptr_array_add(classifier->batches, batch);
  }
  g_hash_table_insert(batches, line, batch);
  g_ptr_array_add(batch->inputs, input);
  classifier->total++;
}

static bool plan(Classifier *classifier, Shard shard, GError **error) {
  Triage *triage = classifier->triage;
  g_autoptr(GHashTable) batches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  size_t kept = 0;
  for (Input *input = triage->inputs; input != triage->inputs + triage->input_count; input++) {
    if (!shard_holds(shard, input->name))
      continue;
    if (!input_load(triage, input, error))
      return false;
    if (input->result.status != RESULT_PENDING) {
      kept++;
      continue;
    }
    g_autoptr(GError) problem = NULL;
    g_auto(GStrv) command = command_for(triage, input, &problem);
    if (command)
      join_batch(classifier, batches, command, input);
    else if (!input_set_aside(triage, input, RESULT_UNREADABLE, problem->message, error))
      return false;
  }
  note(&triage->config.test.notes, NOTE_INFO, "inputs: %zu to run, %zu done before",
       classifier->total, kept);
  return true;
}

static bool open_pool(const Classifier *classifier, Batch *batch, GError **error) {
  const OracleConfig *test = &classifier->triage->config.test;
  const PoolConfig config = {
      .command = (const char *const *)batch->command,
      .jobs = MIN(classifier->jobs, batch->inputs->len),
      .no_warm = test->no_warm || batch->inputs->len < WARM_BATCH_SIZE,
      .options = triage_run_options(classifier->triage),
      .notes = test->notes,
  };
  batch->pool = pool_new(&config, error);
  return batch->pool != NULL;
}

static bool start_tasks(Classifier *classifier, GError **error) {
  while (classifier->tasks->len < classifier->jobs &&
         classifier->next_batch < classifier->batches->len) {
    Batch *batch = classifier->batches->pdata[classifier->next_batch];
    if (!batch->pool && !open_pool(classifier, batch, error))
      return false;
    Input *input = batch->inputs->pdata[batch->started++];
    if (batch->started == batch->inputs->len)
      classifier->next_batch++;

    // A file that a fuzzer is still writing stays pending.
    const Digest planned = input->result.key;
    g_autoptr(GBytes) content = input_read(classifier->triage, input, NULL);
    if (!content || !digest_equal(&planned, &input->result.key))
      continue;
    Task *task = g_new(Task, 1);
    *task = (Task){.input = input,
                   .batch = batch,
                   .content = g_bytes_ref(content),
                   .kind = input_kind(content)};
    task->job = pool_start(batch->pool, task->content, input_suffix(task->kind));
    g_ptr_array_add(classifier->tasks, task);
  }
  return true;
}

// Sets `*reason` if llc never got as far as compiling: it refused the file, or else the flags, in
// which case it refuses an empty file in the same words.
static bool find_refusal(const Task *task, char **reason, GError **error) {
  const Signature *signature = task->first;
  if (!signature->message || signature->pass || signature->kind == FAILURE_VERIFIER ||
      signature->kind == FAILURE_ASSERTION)
    return true;
  if (signature->while_reading && signature->outcome == OUTCOME_ERROR) {
    *reason = g_strconcat("llc cannot read it: ", signature->message, NULL);
    return true;
  }
  Signature **on_empty = &task->batch->on_empty[task->kind];
  if (!signature->bad_flags && !*on_empty) {
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    *on_empty = signature_of_input(task->batch->pool, nothing, input_suffix(task->kind), error);
    if (!*on_empty)
      return false;
  }
  const char *said = job_run(task->job)->err->str;
  if (signature->bad_flags || signature_equal(signature, *on_empty))
    *reason = g_strdup_printf("llc refuses the command: %.*s", (int)strcspn(said, "\n"), said);
  return true;
}

static Trust *trust_in(Classifier *classifier, const Signature *signature) {
  g_autofree char *line = signature_line(signature);
  if (!g_hash_table_contains(classifier->trust, line))
    g_hash_table_insert(classifier->trust, g_strdup(line), g_new0(Trust, 1));
  return g_hash_table_lookup(classifier->trust, line);
}

// After a run of a failing input: gives it its result, or runs it again.
static bool judge_failure(Classifier *classifier, Task *task, const Signature *latest,
                          GError **error) {
  Triage *triage = classifier->triage;
  Trust *trust = trust_in(classifier, task->first);
  if (!signature_equal(task->first, latest)) {
    trust->flaky = true;
    g_autofree char *first = signature_line(task->first);
    g_autofree char *then = signature_line(latest);
    g_autofree char *reason = g_strdup_printf("first %s; then %s", first, then);
    return input_set_aside(triage, task->input, RESULT_FLAKY, reason, error);
  }
  const bool trusted = trust->witnesses >= WITNESSES && !trust->flaky;
  if (task->runs < MAX(triage->config.repeat, trusted ? 1 : 2)) {
    job_free(task->job);
    task->job = pool_start_cold(task->batch->pool, task->content, input_suffix(task->kind));
    return true;
  }
  trust->witnesses++;
  task->input->result.status = RESULT_FAILING;
  task->input->result.failure = failure_new(task->first);
  return input_save(triage, task->input, error);
}

static bool judge(Classifier *classifier, Task *task, GError **error) {
  Triage *triage = classifier->triage;
  if (task->runs++ > 0) {
    g_autoptr(Signature) latest = signature_new(job_run(task->job));
    return judge_failure(classifier, task, latest, error);
  }
  task->first = signature_new(job_run(task->job));
  if (task->first->outcome == OUTCOME_SUCCESS || task->first->outcome == OUTCOME_HANG) {
    Result *result = &task->input->result;
    result->status = task->first->outcome == OUTCOME_HANG ? RESULT_HANGING : RESULT_PASSING;
    result->timeout = triage_run_options(triage).timeout;
    return input_save(triage, task->input, error);
  }
  g_autofree char *refusal = NULL;
  if (!find_refusal(task, &refusal, error))
    return false;
  return refusal ? input_set_aside(triage, task->input, RESULT_UNREADABLE, refusal, error)
                 : judge_failure(classifier, task, task->first, error);
}

static void finish_task(Classifier *classifier, guint index) {
  const Task *task = classifier->tasks->pdata[index];
  Batch *batch = task->batch;
  g_ptr_array_remove_index(classifier->tasks, index);
  bool in_use = batch->started < batch->inputs->len;
  for (size_t i = 0; i < classifier->tasks->len; i++)
    in_use |= ((const Task *)classifier->tasks->pdata[i])->batch == batch;
  if (!in_use)
    g_clear_pointer(&batch->pool, pool_free);
  triage_progress(classifier->triage, "ran %zu of %zu inputs", ++classifier->finished,
                  classifier->total);
}

static bool wait_for_a_run(const GPtrArray *tasks, GError **error) {
  g_autoptr(GPtrArray) pools = g_ptr_array_new();
  for (size_t i = 0; i < tasks->len; i++) {
    const Task *task = tasks->pdata[i];
    if (job_run(task->job))
      return true;
    if (!g_ptr_array_find(pools, task->batch->pool, NULL))
      g_ptr_array_add(pools, task->batch->pool);
  }
  return pools_wait((Pool *const *)pools->pdata, pools->len, 0, error);
}

static bool advance(Classifier *classifier, GError **error) {
  GPtrArray *tasks = classifier->tasks;
  if (!wait_for_a_run(tasks, error))
    return false;
  for (guint i = tasks->len; i-- > 0;) {
    Task *task = tasks->pdata[i];
    if (job_run(task->job) && !judge(classifier, task, error))
      return false;
    if (task->input->result.status != RESULT_PENDING)
      finish_task(classifier, i);
  }
  return true;
}

bool triage_classify(Triage *triage, Shard shard, GError **error) {
  const size_t jobs = triage->config.test.jobs;
  g_auto(Classifier) classifier = {
      .triage = triage,
      .jobs = jobs ? jobs : g_get_num_processors(),
      .batches = g_ptr_array_new_with_free_func(batch_free),
      .tasks = g_ptr_array_new_with_free_func(task_free),
      .trust = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
  };
  if (!plan(&classifier, shard, error))
    return false;
  while (start_tasks(&classifier, error)) {
    if (classifier.tasks->len == 0)
      return true;
    if (!advance(&classifier, error))
      break;
  }
  return false;
}
