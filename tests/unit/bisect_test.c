#include "stages/bisect.h"
#include "support/runs.h"

// One letter for each point: good, bad, unknown or stop. A point that was asked about becomes "-".
static Answer ask(size_t point, void *data) {
  char *row = data;
  const char *answers = "gbus";
  const char *answer = strchr(answers, row[point]);
  assert_non_null(answer);
  row[point] = '-';
  return (Answer)(answer - answers);
}

static void finds_the_turn(G_GNUC_UNUSED void **state) {
  static const struct {
    const char *row;
    Bounds wanted;
    const char *asked;
  } CASES[] = {
      {"gb", {0, 1}, "gb"},
      {"gggggbbbb", {4, 5}, "gggg---bb"},
      {"gbbbbbbbb", {0, 1}, "g--b-bbbb"},
      {"ggguuubbb", {2, 6}, "gg-----bb"},
      {"guuub", {0, 4}, "g---b"},
      {"ggggggsbb", {4, 8}, "gggg-g-bb"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *row = g_strdup(CASES[i].row);
    Bounds found = bisect((Bounds){0, strlen(row) - 1}, ask, row);
    assert_int_equal(found.good, CASES[i].wanted.good);
    assert_int_equal(found.bad, CASES[i].wanted.bad);
    assert_string_equal(row, CASES[i].asked);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(finds_the_turn)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
