// The first runs, which all overlap: the input cold, the input warm, an empty file, the verifier.
#include "base/error.h"
#include "oracle/explain.h"
#include "oracle/state.h"

enum { PATIENCE_SECONDS = 10 };

static const Run *await(Oracle *oracle, const Job *job, GError **error) {
  gint64 deadline = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
  bool unlimited = oracle->config.timeout == 0 && !criterion_signature(oracle->criterion);
  while (!job_run(job)) {
    if (!oracle_wait_for_job(oracle, unlimited ? deadline : 0, error))
      return NULL;
    if (unlimited && !job_run(job) && g_get_monotonic_time() >= deadline) {
      note(&oracle->config.notes, NOTE_INFO,
           "the test is still running on the input; if it hangs, set --timeout");
      unlimited = false;
    }
  }
  return job_run(job);
}

// Leaves the run that was learnt from in `*job`.
static bool learn_from(Oracle *oracle, Job **job, GBytes *input, GError **error) {
  for (size_t attempt = 1;; attempt++) {
    const Run *run = await(oracle, *job, error);
    if (!run)
      return false;
    bool last = attempt == oracle->config.repeat;
    if (criterion_learn(oracle->criterion, run, last ? error : NULL)) {
      oracle_fit_timeout(oracle, run->cpu_seconds + run->idle_seconds);
      return true;
    }
    if (stop_requested(oracle->config.stop)) {
      g_clear_error(error);
      return fail(error, ERROR_STOPPED, "stopped");
    }
    if (last) {
      explain_refusal(&oracle->config, run, error);
      return false;
    }
    job_free(*job);
    *job = oracle_start_test(oracle, input, true);
  }
}

static void warn_of_empty_file(const Oracle *oracle) {
  note(&oracle->config.notes, NOTE_WARNING, "the test accepts even an empty file, %s",
       oracle->config.script ? "so it may ignore its argument or check too little"
                             : "so it may check too little");
}

static bool may_be_memory_error(const Signature *signature) {
  return signature->outcome == OUTCOME_SIGNAL &&
         (signature->kind == FAILURE_SILENT || signature->kind == FAILURE_OTHER);
}

static bool learn_from_program(Oracle *oracle, GBytes *input, GBytes *empty, GError **error) {
  g_autoptr(Job) cold = oracle_start_test(oracle, input, true);
  g_autoptr(Job) warm = pool_is_warm(oracle->test) ? oracle_start_test(oracle, input, false) : NULL;
  g_autoptr(Job) nothing = oracle_start_test(oracle, empty, false);
  if (!learn_from(oracle, &cold, input, error) || (warm && !await(oracle, warm, error)) ||
      !await(oracle, nothing, error))
    return false;
  Criterion *criterion = oracle->criterion;
  if (warm && !criterion_judge(criterion, job_run(warm), NULL).accepted)
    pool_go_cold(oracle->test, "warm and cold runs disagree on the input");
  if (warm && may_be_memory_error(criterion_signature(criterion)))
    pool_forget_names(oracle->test);
  if (criterion_judge(criterion, job_run(nothing), NULL).accepted)
    warn_of_empty_file(oracle);

  // An input that got past reading is checked only if a candidate is ever rejected.
  bool was_read = criterion_judge(criterion, job_run(cold), NULL).reading == READING_PASSED;
  return (oracle->trusts_reading && was_read) || verifier_check_input(oracle->verifier, error);
}

static bool learn_from_callback(Oracle *oracle, GBytes *input, GBytes *empty, GError **error) {
  bool accepted = false;
  for (size_t attempt = 0; !accepted && attempt < oracle->config.repeat; attempt++)
    accepted = oracle_call_back(oracle, input);
  if (!accepted)
    return fail(error, ERROR_NOT_INTERESTING, "the input is not interesting: the test rejects it");
  if (oracle_call_back(oracle, empty))
    warn_of_empty_file(oracle);
  return verifier_check_input(oracle->verifier, error);
}

bool oracle_learn(Oracle *oracle, GBytes *input, GError **error) {
  g_autoptr(GBytes) empty = g_bytes_new_static("", 0);
  if (!oracle->trusts_reading)
    verifier_begin_input_check(oracle->verifier);
  return oracle->test ? learn_from_program(oracle, input, empty, error)
                      : learn_from_callback(oracle, input, empty, error);
}
