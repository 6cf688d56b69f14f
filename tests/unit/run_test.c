#include "base/error.h"
#include "exec/scratch.h"
#include "support/runs.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static Response *shell(const char *script, Context context) {
  Response *response = run_words(WORDS("sh", "-c", script), context, NULL);
  assert_non_null(response);
  return response;
}

static void expect_gone(const char *pids) {
  g_auto(GStrv) list = g_strsplit(pids, "\n", 0);
  assert_true(g_strv_length(list) > 1);
  for (size_t i = 0; *list[i]; i++)
    assert_int_equal(kill((pid_t)g_ascii_strtoll(list[i], NULL, 10), 0), -1);
}

static void endings_and_streams_are_told_apart(G_GNUC_UNUSED void **state) {
  g_autoptr(Response) exited = shell("echo out; echo err >&2; exit 139", (Context){0});
  assert_int_equal(exited->run->ending, ENDING_EXIT);
  assert_int_equal(exited->run->code, 139);
  assert_string_equal(exited->run->out->str, "out\n");
  assert_string_equal(exited->run->err->str, "err\n");
  g_autoptr(Response) killed = shell("kill -SEGV $$", (Context){0});
  assert_int_equal(killed->run->ending, ENDING_SIGNAL);
  assert_int_equal(killed->run->code, SIGSEGV);
}

static void a_command_inherits_no_signal_state_and_no_stdin(G_GNUC_UNUSED void **state) {
  signal(SIGPIPE, SIG_IGN);
  g_autoptr(Response) shown = shell("cat; kill -PIPE $$", (Context){0});
  signal(SIGPIPE, SIG_DFL);
  assert_int_equal(shown->run->code, SIGPIPE);
  assert_string_equal(shown->run->out->str, "");
}

static void sleeping_and_spinning_both_time_out(G_GNUC_UNUSED void **state) {
  const char *scripts[] = {"trap '' TERM INT HUP; echo $$; sleep 600",
                           "echo $$; (while :; do :; done); :", "echo $$; kill -STOP $$"};
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
    g_autoptr(Response) shown = shell(scripts[i], (Context){.timeout = 0.2});
    assert_int_equal(shown->run->ending, ENDING_TIMEOUT);
    expect_gone(shown->run->out->str);
  }
}

// rustc, ld.lld and many scripts do their work on a second thread, while the first one sleeps.
static void the_work_of_another_thread_is_not_taken_for_sleep(G_GNUC_UNUSED void **state) {
  write_script("threads.c", "#include <pthread.h>\n#include <stdlib.h>\n#include <time.h>\n"
                            "void *work(void *script) {\n"
                            "  while (clock() < CLOCKS_PER_SEC * 0.4) {}\n"
                            "  exit(system(script));\n}\n"
                            "int main(int count, char **words) {\n"
                            "  pthread_t thread;\n"
                            "  pthread_create(&thread, NULL, work, words[1]);\n"
                            "  return pthread_join(thread, NULL);\n}\n");
  g_autoptr(Response) built = shell("gcc -pthread threads.c -o threads", (Context){0});
  assert_true(run_succeeded(built->run));
  g_autoptr(Response) shown =
      shell("./threads \"timeout 0.4 sh -c 'while :; do :; done'\"", (Context){0});
  assert_true(shown->run->cpu_seconds >= 0.4);
  assert_true(shown->run->idle_seconds < 0.25);
}

static void children_die_even_in_another_session(G_GNUC_UNUSED void **state) {
  g_autoptr(Response) shown =
      shell("sleep 600 & echo $!\n"
            "setsid sh -c 'sleep 600 & echo $!; echo $$; : >ready; wait' &\n"
            "until test -e ready; do sleep 0.01; done",
            (Context){0});
  assert_true(run_succeeded(shown->run));
  expect_gone(shown->run->out->str);
}

static void a_flood_keeps_its_first_and_last_words(G_GNUC_UNUSED void **state) {
  g_autoptr(Response) shown =
      shell("echo first; head -c 60000000 /dev/zero; echo last", (Context){0});
  assert_true(shown->run->truncated);
  assert_int_equal(shown->run->out->len, RUN_OUTPUT_LIMIT);
  assert_memory_equal(shown->run->out->str, "first\n", 6);
  assert_string_equal(shown->run->out->str + RUN_OUTPUT_LIMIT - 5, "last\n");
}

static void a_stop_ends_the_command(G_GNUC_UNUSED void **state) {
  g_autoptr(Stop) stop = stop_new(NULL);
  g_autoptr(GError) error = NULL;
  stop_request(stop);
  assert_null(run_words(WORDS("sleep", "600"), (Context){.stop = stop}, &error));
  assert_int_equal(error->code, ERROR_STOPPED);
}

static void expect_cause(const char *program, const char *cause) {
  g_autoptr(GError) error = NULL;
  assert_null(run_words(WORDS(program), (Context){0}, &error));
  assert_int_equal(error->code, ERROR_USAGE);
  assert_contains(error->message, cause);
}

static void a_program_that_cannot_run_has_its_cause_named(G_GNUC_UNUSED void **state) {
  expect_cause("no-such-program", "not on the PATH");
  expect_cause("./missing", "No such file");
  expect_cause("./", "not a file");
  write_script("test", "exit 0\n");
  expect_cause("./test", "no #! line");
  write_script("test", "#!/bin/sh\r\nexit 0\r\n");
  expect_cause("./test", "CRLF");
  write_script("test", "\xEF\xBB\xBF#!/bin/sh\n");
  expect_cause("./test", "byte-order mark");
  write_script("test", "#!/no/such/shell\n");
  expect_cause("./test", "interpreter /no/such/shell");
  chmod("test", 0644);
  expect_cause("./test", "chmod +x");
}

static void a_scratch_folder_goes_whole_and_alone(G_GNUC_UNUSED void **state) {
  Scratch *scratch = scratch_new(NULL);
  g_autoptr(GBytes) longer = text_bytes("longer");
  g_autoptr(GBytes) shorter = text_bytes("less");
  g_free(scratch_write(scratch, "file", longer, NULL));
  g_autofree char *folder = scratch_path(scratch, NULL);
  const char *script = "mkdir kept; : >kept/file; ln -s \"$PWD/kept\" \"$0/link\"\n"
                       "mkdir -p \"$0/a/b\"; chmod 0 \"$0/a\"; cat \"$0/file\"";
  g_free(scratch_write(scratch, "file", shorter, NULL));
  g_autoptr(Response) shown = run_words(WORDS("sh", "-c", script, folder), (Context){0}, NULL);
  assert_string_equal(shown->run->out->str, "less");
  scratch_free(scratch);
  assert_int_equal(access(folder, F_OK), -1);
  assert_int_equal(access("kept/file", F_OK), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(endings_and_streams_are_told_apart),
      cmocka_unit_test(a_command_inherits_no_signal_state_and_no_stdin),
      cmocka_unit_test(sleeping_and_spinning_both_time_out),
      cmocka_unit_test(the_work_of_another_thread_is_not_taken_for_sleep),
      cmocka_unit_test(children_die_even_in_another_session),
      cmocka_unit_test(a_flood_keeps_its_first_and_last_words),
      cmocka_unit_test(a_stop_ends_the_command),
      cmocka_unit_test(a_program_that_cannot_run_has_its_cause_named),
      cmocka_unit_test(a_scratch_folder_goes_whole_and_alone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
