#include "llc/timers.h"
#include "support/runs.h"

static Response *timed(const char *const *words) {
  g_autoptr(Runner) runner = runner_new(&(Context){0});
  g_autoptr(Command) command = command_parse(words);
  g_autoptr(GString) ir = g_string_new("define i32 @f(i32 %v0) {\n");
  for (int i = 0; i < 2000; i++)
    g_string_append_printf(ir, "  %%v%d = mul i32 %%v%d, %%v0\n", i + 1, i);
  g_autoptr(GBytes) text = text_bytes(g_string_append(ir, "  ret i32 %v2000\n}\n")->str);
  return runner_run(runner, &(Request){.command = command, .text = text, .suffix = ".ll"}, NULL);
}

static void every_release_is_read(G_GNUC_UNUSED void **state) {
  const char *const rows[][2] = {{"llc-13", "X86 DAG->DAG Instruction Selection"},
                                 {"llc-22", "X86 DAG->DAG Instruction Selection"},
                                 {"opt-13", "InstCombinePass"},
                                 {"opt-22", "InstCombinePass"}};
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autoptr(Response) response =
        timed(WORDS(rows[i][0], "-O2", "-mtriple=x86_64", "-time-passes", "-o", "/dev/null"));
    PassTime time = timers_find(response->run, rows[i][1]);
    assert_true(time.seconds > 0 && time.share > 0 && time.share < 1);
    assert_null(timers_find(response->run, "ModuleInlinerWrapperPass").pass);
    assert_null(timers_find(response->run, "DAG Combining 1").pass);
  }
}

// The table is in the order of the wall clock, which a busy machine upsets.
static void cpu_time_counts_and_instances_add_up(G_GNUC_UNUSED void **state) {
  g_autoptr(Run) run = run_new();
  g_string_assign(
      run->err, "===---===\n  Pass execution timing report\n===---===\n"
                "   ---User Time---   --User+System--   ---Wall Time---  ---Mem---  --- Name ---\n"
                "   0.1000 ( 10.0%)   0.2000 ( 20.0%)   9.0000 ( 90.0%)       -128  Waiting\n"
                "   0.3000 ( 30.0%)   0.3000 ( 30.0%)   0.5000 (  5.0%)          0  Twice #2\n"
                "   0.5000 ( 50.0%)   0.5000 ( 50.0%)   0.5000 (  5.0%)       4096  Twice\n"
                "   0.9000 (100.0%)   1.0000 (100.0%)  10.0000 (100.0%)       3968  Total\n");
  PassTime slowest = timers_slowest(run);
  assert_string_equal(slowest.pass, "Twice");
  assert_float_equal(slowest.seconds, 0.8, 1e-6);
  assert_float_equal(slowest.share, 0.8, 1e-6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_release_is_read),
      cmocka_unit_test(cpu_time_counts_and_instances_add_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
