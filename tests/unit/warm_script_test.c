// A script must not be able to tell its warm llc from a cold one.
#include "support/runs.h"

#include <glib/gstdio.h>

#define LLC "llc-22 -mtriple=x86_64 "
#define EMIT LLC "-start-after=livedebugvalues -o - "

static Response *run_script(Runner *runner, const char *script, GBytes *input, Start start) {
  g_autoptr(Command) command = command_verbatim(WORDS("bash", "-c", script, "script"));
  Request request = {.command = command, .text = input, .suffix = ".mir", .start = start};
  Response *response = runner_run(runner, &request, NULL);
  assert_non_null(response);
  return response;
}

// The script prints `expected` both ways, and the rest of its output is the same too.
static void expect_as_cold(Runner *runner, const char *script, GBytes *input,
                           const char *expected) {
  g_autofree char *in_folder = g_strconcat("cd \"$TMPDIR\"; set input.mir; ", script, NULL);
  g_autoptr(Response) cold = run_script(runner, in_folder, input, START_COLD);
  g_autoptr(Response) warm = run_script(runner, in_folder, input, START_WARM);
  assert_contains(cold->run->out->str, expected);
  assert_string_equal(warm->run->out->str, cold->run->out->str);
}

static void status_streams_and_files_are_llcs_own(G_GNUC_UNUSED void **state) {
  static const char *const scripts[][2] = {
      {LLC "-run-pass=none $1 -o -; echo $?", "COPY"},
      {LLC "-run-pass=none -x mir <$1 | " LLC "-run-pass=none -x mir", "COPY"},
      {LLC "-no-such-flag 2>&1; echo status $?", "status 1"},
      {"$(command -v llc-22) missing 2>&1", "/llc-22: error"},
      {"cd - >&2; umask 077; " LLC "-run-pass=none $TMPDIR/$1 -o out -pass-remarks-output=side; "
       "stat -c %a out side; rm out side",
       "600\n600"},
      {"(llc-19 -mtriple=x86_64 -run-pass=legalizer $1 2>&1; echo status $?) | grep -E "
       "'^(0\\.|status)'",
       "arguments: llc-19 -mtriple=x86_64 -run-pass=legalizer input.mir\nstatus 134"},
      {"LLVM_ENABLE_SYMBOLIZER_MARKUP=1 llc-19 -mtriple=x86_64 -run-pass=legalizer $1 2>&1 | grep "
       "-o '{{{reset'",
       "reset"},
      {LLC "-run-pass=none -x mir <(cat $1) -o -", "COPY"},
      {LLC "-mcpu '' -run-pass=none $1 -o -", "COPY"},
      {"env -i PATH=\"$PATH\" " LLC "-run-pass=none $1 -o -", "COPY"},
      {"echo 'define i8 @f() { %a = add i8 1, 2  ret i8 %a }' | opt-22 -passes=instsimplify -S",
       "ret i8 3"},
  };
  g_autoptr(Runner) runner = runner_new(&(Context){.jobs = 1});
  g_autoptr(GBytes) input = function_of("%0:_(s64) = G_READCYCLECOUNTER\n$rax = COPY %0");
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
    expect_as_cold(runner, scripts[i][0], input, scripts[i][1]);
}

static void signals_and_limits_reach_the_run(G_GNUC_UNUSED void **state) {
  g_autoptr(Runner) runner = runner_new(&(Context){.jobs = 1});
  g_autoptr(GBytes) endless = function_with_assembly(ENDLESS_ASSEMBLY);
  g_autoptr(GBytes) greedy = function_with_assembly(GREEDY_ASSEMBLY);
  expect_as_cold(runner, "ulimit -d 80000; " EMIT "$1 2>&1 | grep memory", greedy, "out of memory");
  expect_as_cold(runner, "timeout -s KILL 0.2 " EMIT "$1 | cat >&2; echo ended", endless, "ended");
  // llc is surely reading once more has been written than a pipe holds.
  expect_as_cold(runner,
                 "mkfifo in; " LLC "<in 2>log & exec 3>in; head -c 200000 /dev/zero >&3; "
                 "kill -ABRT $!; sleep 0.3; exec 3>&-; wait; grep -m1 Stack log",
                 endless, "Stack dump");
}

static void the_time_of_its_llc_is_the_scripts(G_GNUC_UNUSED void **state) {
  g_autoptr(Runner) runner = runner_new(&(Context){.jobs = 1, .timeout = 0.3});
  g_autoptr(GBytes) endless = function_with_assembly(ENDLESS_ASSEMBLY);
  g_autoptr(Response) hung = run_script(runner, EMIT "$1; true", endless, START_WARM);
  assert_int_equal(hung->run->ending, ENDING_TIMEOUT);
  assert_true(hung->run->idle_seconds < 0.2);
  g_autoptr(GBytes) quick = function_with_assembly("nop");
  g_autoptr(Response) next = run_script(runner, EMIT "$1", quick, START_WARM);
  assert_contains(next->run->out->str, "nop");
}

// Once the program's file is empty, only a warm one can still run.
static void expect_warm(const char *program, const char *word) {
  g_autofree char *copy =
      g_strdup_printf("mkdir -p bin; cp $(command -v %s-22) bin/%s", program, program);
  g_autoptr(Response) copied = run_words(WORDS("sh", "-c", copy), (Context){0}, NULL);
  assert_true(run_succeeded(copied->run));
  g_autoptr(Runner) runner = runner_new(&(Context){.jobs = 1});
  g_autofree char *script = g_strconcat(word, " --version", NULL);
  g_autofree char *path = g_build_filename("bin", program, NULL);
  for (int i = 0; i < 2; i++) {
    g_autoptr(GBytes) input = text_bytes(i == 0 ? "first" : "second");
    g_autoptr(Response) response = run_script(runner, script, input, START_WARM);
    assert_contains(response->run->out->str, "LLVM version");
    g_unlink(path);
    write_script(path, "");
  }
}

static void llc_and_opt_are_warm_by_path_or_variable(G_GNUC_UNUSED void **state) {
  g_setenv("LLC", "bin/llc", true);
  g_setenv("OPT", "bin/opt", true);
  expect_warm("llc", "$LLC");
  expect_warm("opt", "$OPT");
  g_autofree char *here = g_get_current_dir();
  g_autofree char *path = g_strconcat(here, "/bin:", g_getenv("PATH"), NULL);
  g_setenv("PATH", path, true);
  expect_warm("llc", "timeout 10 llc");
  expect_warm("opt", "opt");
}

static void an_llc_that_cannot_be_warm_runs_cold(G_GNUC_UNUSED void **state) {
  write_script("llc.c", "#include <stdio.h>\nint main(int n, char **v) { return puts(v[1]), 7; }");
  g_autoptr(Response) built =
      run_words(WORDS("gcc", "-static", "llc.c", "-o", "llc-static"), (Context){0}, NULL);
  assert_true(run_succeeded(built->run));
  g_setenv("LLC", "./llc-static", true);
  g_autoptr(Runner) runner = runner_new(&(Context){.jobs = 1});
  g_autoptr(GBytes) input = text_bytes("");
  g_autoptr(Response) response = run_script(runner, "$LLC a | cat; $LLC b", input, START_WARM);
  assert_string_equal(response->run->out->str, "a\nb\n");
  assert_int_equal(response->run->code, 7);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(status_streams_and_files_are_llcs_own),
      cmocka_unit_test(signals_and_limits_reach_the_run),
      cmocka_unit_test(the_time_of_its_llc_is_the_scripts),
      cmocka_unit_test(llc_and_opt_are_warm_by_path_or_variable),
      cmocka_unit_test(an_llc_that_cannot_be_warm_runs_cold),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
