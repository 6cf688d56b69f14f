// A trial asks two questions, whether the test accepts a text and whether it is valid, and stops at
// the first "no". A command goes first, since its own run mostly answers both. A script or callback
// goes second, since the warm verifier is far cheaper. A confirmation asks both at once.
#include "oracle/oracle.h"

#include "base/error.h"
#include "oracle/explain.h"
#include "oracle/state.h"

#include <xxhash.h>

// A fitted timeout, in seconds, is a floor plus a multiple of the best candidate's time. A script
// does more than we can know of, so its floor is higher.
#define COMMAND_FLOOR 0.3
#define SCRIPT_FLOOR 2.0
#define TIMEOUT_FACTOR 10

typedef struct {
  XXH128_hash_t hash;
  Verdict verdict;
  double seconds;
} Answer;

typedef enum { UNKNOWN, YES, NO } Finding;

struct Trial {
  Oracle *oracle;
  GBytes *text;
  Answer answer;
  bool cached;
  bool confirming;
  Finding accepted;
  Finding valid;
  size_t attempts;
  Job *test;
  Job *check;
};

static guint answer_hash(const void *answer) {
  return (guint)((const Answer *)answer)->hash.low64;
}

static gboolean answer_equal(const void *a, const void *b) {
  return XXH128_isEqual(((const Answer *)a)->hash, ((const Answer *)b)->hash);
}

static Pool *open_test(const OracleConfig *config, GError **error) {
  g_auto(GStrv) words = test_words(config);
  return pool_new(
      &(PoolConfig){.command = (const char *const *)words,
                    .script = config->script != NULL,
                    .jobs = config->jobs,
                    .no_warm = config->no_warm,
                    .remember_names = true,
                    .options = {.timeout = config->timeout,
                                .memory_limit = config->memory_limit,
                                .keep_debug_environment = config->keep_debug_environment,
                                .stop = config->stop},
                    .notes = config->notes},
      error);
}

Oracle *oracle_new(const OracleConfig *config, GBytes *input, GError **error) {
  g_autoptr(Oracle) oracle = g_new0(Oracle, 1);
  oracle->config = *config;
  oracle->config.jobs = config->jobs ? config->jobs : g_get_num_processors();
  oracle->config.repeat = MAX(config->repeat, 1);
  oracle->cache = g_hash_table_new_full(answer_hash, answer_equal, g_free, NULL);
  if (!config->suffix) {
    static const char *const flags[] = {"-run-pass=none", NULL};
    oracle->config.suffix = ".mir";
    oracle->config.verifier_flags = flags;
  }
  config = &oracle->config;
  if (!(oracle->criterion = criterion_new(config, error)) ||
      (!config->callback && !(oracle->test = open_test(config, error))) ||
      !(oracle->verifier = verifier_new(config, input, error)))
    return NULL;
  oracle->trusts_reading = verifier_is_command(oracle->verifier);
  return oracle_learn(oracle, input, error) ? g_steal_pointer(&oracle) : NULL;
}

void oracle_free(Oracle *oracle) {
  if (!oracle)
    return;
  pool_free(oracle->test);
  g_clear_pointer(&oracle->verifier, verifier_free);
  g_clear_pointer(&oracle->criterion, criterion_free);
  g_hash_table_unref(oracle->cache);
  g_free(oracle);
}

size_t oracle_jobs(const Oracle *oracle) {
  return oracle->config.jobs;
}

size_t oracle_pending(const Oracle *oracle) {
  return oracle->pending.length;
}

size_t oracle_runs(const Oracle *oracle) {
  return oracle->runs;
}

const char *oracle_failure(const Oracle *oracle) {
  return criterion_failure(oracle->criterion);
}

Job *oracle_start_test(Oracle *oracle, GBytes *text, bool cold) {
  oracle->runs++;
  return (cold ? pool_start_cold : pool_start)(oracle->test, text, oracle->config.suffix);
}

bool oracle_call_back(Oracle *oracle, GBytes *text) {
  oracle->runs++;
  size_t size = 0;
  const char *data = g_bytes_get_data(text, &size);
  g_autoptr(GString) terminated = g_string_new_len(data, (gssize)size);
  return oracle->config.callback(terminated->str, size, oracle->config.callback_data);
}

bool oracle_wait_for_job(Oracle *oracle, gint64 deadline, GError **error) {
  Pool *pools[2];
  size_t count = 0;
  if (oracle->test)
    pools[count++] = oracle->test;
  if (verifier_pool(oracle->verifier))
    pools[count++] = verifier_pool(oracle->verifier);
  return pools_wait(pools, count, deadline, error);
}

void oracle_fit_timeout(Oracle *oracle, double seconds) {
  double floor = verifier_is_command(oracle->verifier) ? COMMAND_FLOOR : SCRIPT_FLOOR;
  if (oracle->test && oracle->config.timeout == 0)
    pool_set_timeout(oracle->test, floor + TIMEOUT_FACTOR * seconds);
}

void oracle_adopt(Oracle *oracle, const Trial *trial) {
  oracle_fit_timeout(oracle, trial->answer.seconds);
}

static void record_attempt(Trial *trial, bool accepted) {
  Oracle *oracle = trial->oracle;
  trial->attempts++;
  if (accepted || trial->attempts == oracle->config.repeat)
    trial->accepted = accepted ? YES : NO;
  if (accepted && trial->attempts > 1 && !oracle->told_of_flakiness) {
    note(&oracle->config.notes, NOTE_INFO,
         "the test is flaky: it accepted a candidate that it had just rejected");
    oracle->told_of_flakiness = true;
  }
}

static void take_test(Trial *trial) {
  Oracle *oracle = trial->oracle;
  g_autoptr(Job) job = g_steal_pointer(&trial->test);
  const Run *run = job_run(job);
  Judgement judgement = criterion_judge(oracle->criterion, run, trial->text);
  trial->answer.seconds = run->cpu_seconds + run->idle_seconds;
  record_attempt(trial, judgement.accepted);
  if (!judgement.accepted && judgement.reading == READING_FAILED &&
      !criterion_signature(oracle->criterion)->while_reading) {
    trial->valid = NO;
    verifier_show(oracle->verifier, run);
  } else if (judgement.reading == READING_PASSED && oracle->trusts_reading && !trial->confirming) {
    trial->valid = YES;
  }
}

static bool take_check(Trial *trial, GError **error) {
  bool valid = false;
  if (!verifier_judge(trial->oracle->verifier, job_run(trial->check), &valid, error))
    return false;
  trial->valid = valid ? YES : NO;
  g_clear_pointer(&trial->check, job_free);
  return true;
}

static void leave_queue(Trial *trial) {
  g_clear_pointer(&trial->test, job_free);
  g_clear_pointer(&trial->check, job_free);
  g_clear_pointer(&trial->text, g_bytes_unref);
  g_queue_remove(&trial->oracle->pending, trial);
}

static void conclude(Trial *trial, Verdict verdict) {
  trial->answer.verdict = verdict;
  if (!trial->confirming)
    g_hash_table_add(trial->oracle->cache, g_memdup2(&trial->answer, sizeof trial->answer));
  leave_queue(trial);
}

static bool test_is_due(const Trial *trial) {
  return trial->accepted == UNKNOWN && !trial->test &&
         (trial->confirming || trial->oracle->config.command || trial->valid == YES);
}

static bool check_is_due(const Trial *trial) {
  return trial->valid == UNKNOWN && !trial->check &&
         (trial->confirming || !trial->oracle->config.command || trial->accepted == YES);
}

// Gives the verdict, or starts what it still needs.
static void proceed(Trial *trial) {
  Oracle *oracle = trial->oracle;
  if (trial->valid == UNKNOWN && !verifier_is_on(oracle->verifier))
    trial->valid = YES;
  if (trial->valid == NO || trial->accepted == NO) {
    conclude(trial, trial->valid == NO ? VERDICT_INVALID : VERDICT_BORING);
  } else if (trial->valid == YES && trial->accepted == YES) {
    conclude(trial, VERDICT_INTERESTING);
  } else {
    if (oracle->test && test_is_due(trial))
      trial->test = oracle_start_test(oracle, trial->text, trial->confirming);
    if (check_is_due(trial))
      trial->check = (trial->confirming ? pool_start_cold : pool_start)(
          verifier_pool(oracle->verifier), trial->text, oracle->config.suffix);
  }
}

static Trial *start_trial(Oracle *oracle, GBytes *text, bool confirming) {
  size_t size = 0;
  const void *data = g_bytes_get_data(text, &size);
  Trial *trial = g_new(Trial, 1);
  *trial =
      (Trial){.oracle = oracle, .answer.hash = XXH3_128bits(data, size), .confirming = confirming};
  const Answer *known = confirming ? NULL : g_hash_table_lookup(oracle->cache, &trial->answer);
  if (known) {
    trial->answer = *known;
    trial->cached = true;
    return trial;
  }
  trial->text = g_bytes_ref(text);
  g_queue_push_tail(&oracle->pending, trial);
  proceed(trial);
  return trial;
}

Trial *oracle_start(Oracle *oracle, GBytes *candidate) {
  return start_trial(oracle, candidate, false);
}

void trial_free(Trial *trial) {
  if (trial && trial->answer.verdict == VERDICT_PENDING)
    leave_queue(trial);
  g_free(trial);
}

Verdict trial_verdict(const Trial *trial) {
  return trial->answer.verdict;
}

bool trial_was_cached(const Trial *trial) {
  return trial->cached;
}

static bool has_news(const Trial *trial) {
  return (trial->test && job_run(trial->test)) || (trial->check && job_run(trial->check)) ||
         (!trial->oracle->test && test_is_due(trial));
}

static bool take_news(Trial *trial, GError **error) {
  if (trial->test && job_run(trial->test))
    take_test(trial);
  else if (!trial->check || !job_run(trial->check))
    record_attempt(trial, oracle_call_back(trial->oracle, trial->text));
  else if (!take_check(trial, error))
    return false;
  proceed(trial);
  return true;
}

static Trial *first_with_news(const Oracle *oracle) {
  for (const GList *link = oracle->pending.head; link; link = link->next)
    if (has_news(link->data))
      return link->data;
  return NULL;
}

bool oracle_wait(Oracle *oracle, gint64 deadline, GError **error) {
  size_t pending = oracle_pending(oracle);
  for (bool late = false;;) {
    if (stop_requested(oracle->config.stop))
      return fail(error, ERROR_STOPPED, "stopped");
    Trial *trial = first_with_news(oracle);
    // A callback is run only while its answer is awaited, since the caller may yet cancel.
    bool answered = pending == 0 || oracle_pending(oracle) < pending;
    if (trial && (oracle->test || !answered)) {
      if (!take_news(trial, error))
        return false;
    } else if (answered || late) {
      return true;
    } else if (!oracle_wait_for_job(oracle, deadline, error)) {
      return false;
    }
    late = deadline != 0 && g_get_monotonic_time() >= deadline;
  }
}

Verdict oracle_confirm(Oracle *oracle, GBytes *text, GError **error) {
  Trial *trial = start_trial(oracle, text, true);
  bool waiting = true;
  while (waiting && trial_verdict(trial) == VERDICT_PENDING)
    waiting = oracle_wait(oracle, 0, error);
  oracle->confirmation = waiting ? trial_verdict(trial) : VERDICT_PENDING;
  trial_free(trial);
  return oracle->confirmation;
}

bool oracle_distrust(Oracle *oracle) {
  static const char reason[] = "a cold run did not confirm the result";
  Pool *verifier = verifier_pool(oracle->verifier);
  bool warm_test = oracle->test && pool_is_warm(oracle->test);
  bool quick_gate = oracle->trusts_reading || (verifier && pool_is_warm(verifier));
  g_hash_table_remove_all(oracle->cache);
  if (oracle->test)
    pool_go_cold(oracle->test, reason);
  // A test that changes its mind says nothing against the gate.
  if (oracle->confirmation == VERDICT_BORING)
    return warm_test;
  oracle->trusts_reading = false;
  if (verifier)
    pool_go_cold(verifier, reason);
  return warm_test || quick_gate;
}
