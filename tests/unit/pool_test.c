// A cold run must not notice what the one before it did.
#include "support/runs.h"

// With one job, whose input is the script that it runs.
static Runner *shell_runner(double timeout) {
  return runner_new(&(Context){.jobs = 1, .timeout = timeout});
}

static Task *start_script(Runner *runner, const char *script) {
  g_autoptr(GBytes) text = text_bytes(script);
  g_autoptr(Command) shell = command_verbatim(WORDS("sh"));
  return runner_start(
      runner, &(Request){.command = shell, .text = text, .suffix = ".mir", .start = START_FRESH});
}

static Task *run_script(Runner *runner, const char *script) {
  Task *task = start_script(runner, script);
  assert_non_null(task_await(task, NULL));
  return task;
}

static void expect_clean_start(Runner *runner) {
  g_autoptr(Task) task =
      run_script(runner, "ls -A \"$TMPDIR\"; stat -c %a \"$TMPDIR\"; sleep 0.15");
  assert_true(run_succeeded(task_response(task)->run));
  assert_string_equal(task_response(task)->run->out->str, "input.mir\n700\n");
  assert_string_equal(task_response(task)->run->err->str, "");
}

static void a_run_has_only_the_standard_descriptors(G_GNUC_UNUSED void **state) {
  g_autoptr(Runner) runner = shell_runner(0);
  g_autoptr(Task) task = run_script(runner, "exec ls /proc/self/fd");
  // The last is the folder that ls reads.
  assert_string_equal(task_response(task)->run->out->str, "0\n1\n2\n3\n");
}

static void a_run_leaves_nothing_to_the_next(G_GNUC_UNUSED void **state) {
  static const char *const SCRIPTS[] = {
      "cd \"$TMPDIR\" && mkdir -p a/b && : >.hidden && chmod 0 a . ; echo noise >&2",
      "chmod 777 \"$TMPDIR\"",
      "rm -r \"$TMPDIR\"",
      "rm -r \"$TMPDIR\" && ln -s \"$PWD\" \"$TMPDIR\"",
      "setsid sh -c 'while :; do echo late; : >\"$TMPDIR/late\"; done' & sleep 0.05",
      "kill -KILL $PPID",
  };
  write_script("bystander", "");
  g_autoptr(Runner) runner = shell_runner(0);
  for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++) {
    task_free(run_script(runner, SCRIPTS[i]));
    expect_clean_start(runner);
  }
  assert_true(g_file_test("bystander", G_FILE_TEST_EXISTS));
}

static void a_run_is_not_charged_for_the_one_before(G_GNUC_UNUSED void **state) {
  g_autoptr(Runner) runner = shell_runner(1);
  g_autoptr(Task) endless = run_script(runner, "while :; do :; done");
  assert_int_equal(task_response(endless)->run->ending, ENDING_TIMEOUT);
  expect_clean_start(runner);
}

static void a_cancellation_ends_only_its_own_run(G_GNUC_UNUSED void **state) {
  g_autoptr(Runner) runner = shell_runner(0);
  const char *scripts[] = {"exit 0", "sleep 600"};
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
    Task *task = start_script(runner, scripts[i]);
    // So that the first has ended, unknown to the runner, when it is cancelled.
    g_usleep(G_USEC_PER_SEC / 10);
    task_free(task);
    expect_clean_start(runner);
  }
}

static void a_response_is_reused_only_under_the_same_limit(G_GNUC_UNUSED void **state) {
  g_autoptr(Runner) runner = runner_new(&(Context){.memory_limit = 80 << 20});
  g_autoptr(Command) command = command_verbatim(WORDS("sh", "-c", "ulimit -d"));
  Request request = {.command = command, .purpose = PURPOSE_CHECK};
  g_autoptr(Response) unlimited = runner_run(runner, &request, NULL);
  request.purpose = PURPOSE_TEST;
  g_autoptr(Response) limited = runner_run(runner, &request, NULL);
  assert_string_not_equal(unlimited->run->out->str, "81920\n");
  assert_string_equal(limited->run->out->str, "81920\n");
}

// The time that is expected is that of a warm run, but a job may have to run cold after all.
static void a_fitted_timeout_leaves_time_to_start(G_GNUC_UNUSED void **state) {
  write_script("llc", "#!/bin/sh\nsleep 0.7\n");
  g_autoptr(Runner) runner = shell_runner(0);
  g_autoptr(Command) command = command_parse(WORDS("./llc"));
  Request request = {.command = command, .start = START_FRESH};
  response_unref(runner_run(runner, &request, NULL));
  request.expected = 0.001;
  g_autoptr(Response) response = runner_run(runner, &request, NULL);
  assert_true(run_succeeded(response->run));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_run_has_only_the_standard_descriptors),
      cmocka_unit_test(a_run_leaves_nothing_to_the_next),
      cmocka_unit_test(a_run_is_not_charged_for_the_one_before),
      cmocka_unit_test(a_cancellation_ends_only_its_own_run),
      cmocka_unit_test(a_response_is_reused_only_under_the_same_limit),
      cmocka_unit_test(a_fitted_timeout_leaves_time_to_start),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
