#include "reduce/sweep.h"
#include "support/runs.h"

// Sweeps over targets of which the true ones are needed, and returns the number of tries.
static size_t sweep_over(GArray *needed, size_t granularity) {
  size_t tries = 0;
  for (Sweep sweep = sweep_start(needed->len, granularity); !sweep_is_done(&sweep); tries++) {
    size_t first = sweep_first(&sweep);
    assert_true(first < sweep.end && sweep.end <= needed->len);
    if (memchr(needed->data + first, true, sweep.end - first)) {
      sweep_reject(&sweep);
    } else {
      g_array_remove_range(needed, (unsigned)first, (unsigned)(sweep.end - first));
      sweep_accept(&sweep, needed->len);
    }
  }
  return tries;
}

static GArray *targets(size_t count) {
  return g_array_set_size(g_array_new(false, true, sizeof(bool)), (unsigned)count);
}

static void leaves_exactly_what_is_needed(G_GNUC_UNUSED void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int round = 0; round < 2000; round++) {
    g_autoptr(GArray) needed = targets((size_t)g_rand_int_range(random, 0, 1500));
    double density = g_rand_double(random) * g_rand_double(random) * g_rand_double(random);
    size_t count = 0;
    for (size_t i = 0; i < needed->len; i++)
      count += g_array_index(needed, bool, i) = g_rand_double(random) < density;
    sweep_over(needed, (size_t)g_rand_int_range(random, 0, 4) * 2);
    assert_int_equal(needed->len, count);
  }
}

static void finds_one_target_by_bisection(G_GNUC_UNUSED void **state) {
  for (size_t position = 0; position < 1000; position += 37) {
    g_autoptr(GArray) needed = targets(1000);
    g_array_index(needed, bool, position) = true;
    assert_in_range(sweep_over(needed, 0), 1, 25);
  }
}

static void tries_each_target_alone_before_giving_up(G_GNUC_UNUSED void **state) {
  for (size_t count = 1; count < 600; count += 7) {
    g_autofree bool *alone = g_new0(bool, count);
    for (Sweep sweep = sweep_start(count, 0); !sweep_is_done(&sweep); sweep_reject(&sweep))
      alone[sweep.end - 1] |= sweep_first(&sweep) + 1 == sweep.end;
    assert_null(memchr(alone, false, count));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(leaves_exactly_what_is_needed),
      cmocka_unit_test(finds_one_target_by_bisection),
      cmocka_unit_test(tries_each_target_alone_before_giving_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
