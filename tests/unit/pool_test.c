// Cold runs follow one another under one keeper and in one folder, and must not notice.
#include "support/runs.h"

// A pool of one job, whose input is the script that it runs.
static Pool *shell_pool(double timeout) {
  PoolConfig config = {
      .command = WORDS("sh"), .script = true, .jobs = 1, .options = {.timeout = timeout}};
  Pool *pool = pool_new(&config, NULL);
  assert_non_null(pool);
  return pool;
}

static Job *run_script(Pool *pool, const char *script) {
  g_autoptr(GBytes) text = text_bytes(script);
  return finished_job(pool, text, true);
}

static void expect_clean_start(Pool *pool) {
  g_autoptr(Job) job = run_script(pool, "ls -A \"$TMPDIR\"; stat -c %a \"$TMPDIR\"; sleep 0.15");
  assert_true(run_succeeded(job_run(job)));
  assert_string_equal(job_run(job)->out->str, "input.mir\n700\n");
  assert_string_equal(job_run(job)->err->str, "");
}

static void one_keeper_serves_many_runs(G_GNUC_UNUSED void **state) {
  g_autoptr(Pool) pool = shell_pool(0);
  g_autoptr(Job) first = run_script(pool, "echo $PPID; ls /proc/$$/fd");
  g_autoptr(Job) second = run_script(pool, "echo $PPID; ls /proc/$$/fd");
  assert_true(run_succeeded(job_run(first)));
  assert_string_equal(job_run(first)->out->str, job_run(second)->out->str);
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
  g_autoptr(Pool) pool = shell_pool(0);
  for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++) {
    job_free(run_script(pool, SCRIPTS[i]));
    expect_clean_start(pool);
  }
  assert_true(g_file_test("bystander", G_FILE_TEST_EXISTS));
}

static void a_run_is_not_charged_for_the_one_before(G_GNUC_UNUSED void **state) {
  g_autoptr(Pool) pool = shell_pool(1);
  g_autoptr(Job) endless = run_script(pool, "while :; do :; done");
  assert_int_equal(job_run(endless)->ending, ENDING_TIMEOUT);
  expect_clean_start(pool);
}

static void a_cancellation_ends_only_its_own_run(G_GNUC_UNUSED void **state) {
  g_autoptr(Pool) pool = shell_pool(0);
  const char *scripts[] = {"exit 0", "sleep 600"};
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
    g_autoptr(GBytes) text = text_bytes(scripts[i]);
    Job *job = pool_start(pool, text, ".mir");
    // So that the first has ended, unknown to the pool, when it is cancelled.
    g_usleep(G_USEC_PER_SEC / 10);
    job_free(job);
    // The first of these may start under a second keeper.
    expect_clean_start(pool);
    expect_clean_start(pool);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_keeper_serves_many_runs),
      cmocka_unit_test(a_run_leaves_nothing_to_the_next),
      cmocka_unit_test(a_run_is_not_charged_for_the_one_before),
      cmocka_unit_test(a_cancellation_ends_only_its_own_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
