#include "mirreduce.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static MirReduce *reducer_for(const char *file) {
  g_autofree char *path = g_build_filename(SOURCE_ROOT, "tests/cases/bpf-stack-limit", file, NULL);
  g_autofree char *text = NULL;
  size_t size = 0;
  assert_true(g_file_get_contents(path, &text, &size, NULL));
  MirReduce *reducer = mir_reduce_new();
  mir_reduce_set_input(reducer, file, text, size);
  mir_reduce_set_verifier(reducer, "llc-22", (const char *const[]){"-mtriple=bpfel", NULL});
  return reducer;
}

static void missing_settings_are_errors(G_GNUC_UNUSED void **state) {
  MirReduce *reducer = mir_reduce_new();
  assert_int_equal(mir_reduce_run(reducer), MIR_REDUCE_FAILED);
  assert_string_equal(mir_reduce_error(reducer), "no input was set");
  mir_reduce_set_input(reducer, NULL, "name: f\n", 8);
  assert_int_equal(mir_reduce_run(reducer), MIR_REDUCE_FAILED);
  assert_string_equal(mir_reduce_error(reducer), "no test was set");
  size_t size = 1;
  assert_null(mir_reduce_result(reducer, &size));
  assert_int_equal(size, 0);
  mir_reduce_free(reducer);
}

static void count_message(G_GNUC_UNUSED const char *message, G_GNUC_UNUSED bool is_warning,
                          void *count) {
  ++*(int *)count;
}

static void a_reducer_runs_again_with_another_test(G_GNUC_UNUSED void **state) {
  MirReduce *reducer = reducer_for("input.ll");
  mir_reduce_set_command(reducer, (const char *const[]){"llc-22", "-bpf-stack-size=4096", NULL});
  assert_int_equal(mir_reduce_run(reducer), MIR_REDUCE_NOT_INTERESTING);

  int messages = 0;
  mir_reduce_set_log(reducer, count_message, &messages);
  mir_reduce_set_command(reducer, (const char *const[]){"llc-22", NULL});
  mir_reduce_set_patterns(reducer, (const char *const[]){"BPF stack limit", NULL}, NULL);
  mir_reduce_set_output(reducer, "out.mir");
  mir_reduce_set_jobs(reducer, 1);
  mir_reduce_set_time_limits(reducer, 60, 600);
  assert_int_equal(mir_reduce_run(reducer), MIR_REDUCE_DONE);
  assert_null(mir_reduce_error(reducer));
  assert_true(messages > 0);
  assert_true(g_strv_contains(mir_reduce_result_command(reducer), "-run-pass=prologepilog"));
  g_autofree char *saved = NULL;
  assert_true(g_file_get_contents("out.mir", &saved, NULL, NULL));
  assert_string_equal(mir_reduce_result(reducer, NULL), saved);
  mir_reduce_free(reducer);
}

typedef struct {
  MirReduce *reducer;
  int calls_left;
} Countdown;

static bool accept_then_stop(const char *text, size_t size, void *data) {
  Countdown *countdown = data;
  if (--countdown->calls_left == 0)
    mir_reduce_stop(countdown->reducer);
  return g_strstr_len(text, (gssize)size, "JAL") != NULL;
}

static void a_stopped_run_has_a_result(G_GNUC_UNUSED void **state) {
  Countdown countdown = {reducer_for("input.mir"), 6};
  mir_reduce_set_callback(countdown.reducer, accept_then_stop, &countdown);
  assert_int_equal(mir_reduce_run(countdown.reducer), MIR_REDUCE_STOPPED);
  assert_non_null(strstr(mir_reduce_result(countdown.reducer, NULL), "JAL"));
  assert_null(mir_reduce_result_command(countdown.reducer));
  mir_reduce_free(countdown.reducer);
}

static bool has_call(const char *text, size_t size, G_GNUC_UNUSED void *data) {
  return g_strstr_len(text, (gssize)size, " call ") != NULL;
}

static void a_callback_reduces_ir(G_GNUC_UNUSED void **state) {
  MirReduce *reducer = reducer_for("input.ll");
  mir_reduce_set_callback(reducer, has_call, NULL);
  assert_int_equal(mir_reduce_run(reducer), MIR_REDUCE_DONE);
  size_t size = 0;
  const char *result = mir_reduce_result(reducer, &size);
  assert_string_equal(result, mir_reduce_result_ir(reducer, NULL));
  assert_true(has_call(result, size, NULL));
  assert_null(strstr(result, "--- |"));
  assert_in_range(size, 1, 250);
  mir_reduce_free(reducer);
}

static void a_reference_must_accept_the_result(G_GNUC_UNUSED void **state) {
  MirReduce *reducer = reducer_for("input.ll");
  const char *const failing[] = {"llc-22", NULL};
  mir_reduce_set_command(reducer, failing);
  mir_reduce_set_reference(reducer, failing);
  assert_int_equal(mir_reduce_run(reducer), MIR_REDUCE_NOT_INTERESTING);
  mir_reduce_set_reference(reducer, (const char *const[]){"llc-22", "-bpf-stack-size=4096", NULL});
  assert_int_equal(mir_reduce_run(reducer), MIR_REDUCE_DONE);
  assert_non_null(strstr(mir_reduce_result_ir(reducer, NULL), "alloca"));
  assert_non_null(strstr(mir_reduce_result(reducer, NULL), "stack:"));
  mir_reduce_free(reducer);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(missing_settings_are_errors),
      cmocka_unit_test(a_reducer_runs_again_with_another_test),
      cmocka_unit_test(a_stopped_run_has_a_result),
      cmocka_unit_test(a_callback_reduces_ir),
      cmocka_unit_test(a_reference_must_accept_the_result),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
