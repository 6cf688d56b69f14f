// The schedule, on a language whose models are strings and whose items are their letters.
#include "reduce/schedule.h"
#include "support/runs.h"

#include <string.h>

// What a letter can become, in order. Each is a step down from the letters that have it.
static const char *replacements(const Pass *pass, char letter) {
  if (*pass->name == 'b')
    return letter == 'x' ? "w" : "";
  return letter == 'z' ? "abc" : letter == 'y' ? "a" : "";
}

static const void *parse(G_GNUC_UNUSED const char *name, GBytes *text,
                         G_GNUC_UNUSED GError **error) {
  return g_ref_string_new_len(g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text));
}

static const void *ref(const void *model) {
  return g_ref_string_acquire((char *)model);
}

static void unref(const void *model) {
  g_ref_string_release((char *)model);
}

static GBytes *print(const void *model) {
  return g_bytes_new(model, strlen(model));
}

static Weight weigh(const void *model, size_t bytes) {
  Weight weight = {.size.bytes = bytes};
  for (const char *letter = model; *letter; letter++)
    weight.keys[0] += (size_t)*letter;
  return weight;
}

static GArray *count_items(const Pass *pass, size_t alternative, const void *model) {
  size_t count = 0;
  for (const char *letter = model; *letter; letter++)
    count += alternative < strlen(replacements(pass, *letter));
  return g_array_append_vals(g_array_new(false, false, sizeof(size_t)), &count, 1);
}

static const void *apply(const Pass *pass, size_t alternative, const void *model,
                         G_GNUC_UNUSED const GArray *counts, Span chosen) {
  char *result = g_ref_string_new(model);
  size_t item = 0;
  for (char *letter = result; *letter; letter++)
    if (alternative < strlen(replacements(pass, *letter)) && item++ >= chosen.start &&
        item <= chosen.end)
      *letter = replacements(pass, *letter)[alternative];
  return result;
}

static const Language LETTERS = {.parse = parse,
                                 .ref = ref,
                                 .unref = unref,
                                 .print = print,
                                 .weigh = weigh,
                                 .count_items = count_items,
                                 .apply = apply};

// Checks the candidates, in order, when those that match `pattern` are accepted. There is a pass
// for each of `traits`, which ends with 0.
static void expect_candidates(const unsigned *traits, const char *input, const char *pattern,
                              const char *expected) {
  Pass rows[] = {{.name = "a"}, {.name = "b"}};
  const Pass *passes[] = {&rows[0], &rows[1]};
  Schedule schedule = {.language = &LETTERS, .passes = passes};
  for (; traits[schedule.count]; schedule.count++)
    rows[schedule.count].traits = traits[schedule.count];
  g_autoptr(GRefString) model = g_ref_string_new(input);
  g_autoptr(GString) tried = g_string_new(NULL);
  for (Candidate *candidate = schedule_first(&schedule, model), *next = NULL; candidate;
       candidate = next) {
    const char *text = candidate->result.model;
    g_string_append_printf(tried, "%s%s", tried->len ? " " : "", text);
    next = schedule_next(&schedule, candidate, g_regex_match_simple(pattern, text, 0, 0));
    candidate_free(candidate);
  }
  assert_string_equal(tried->str, expected);
}

#define TRAITS(...) ((const unsigned[]){__VA_ARGS__, 0})

// A text that starts with "%" has no words, and so gives no hunches.
static void each_alternative_gets_a_sweep(G_GNUC_UNUSED void **state) {
  expect_candidates(TRAITS(PASS_ALTERNATIVES), "%zyz", "%cyc",
                    "%aaa %zya %zaz %ayz %byb %zyb %byz %cyc %cac");
}

static void only_the_first_alternative_without_the_trait(G_GNUC_UNUSED void **state) {
  expect_candidates(TRAITS(PASS_LIKELY), "%z", "c", "%a");
}

static void single_items_are_never_grouped(G_GNUC_UNUSED void **state) {
  expect_candidates(TRAITS(PASS_SINGLE_ITEMS), "%yyyy", "", "%yyya %yyaa %yaaa %aaaa");
}

// The first candidate loses only "y". The next group would lose it too, so it is split untested.
static void a_hunch_skips_a_group_but_no_single_item(G_GNUC_UNUSED void **state) {
  expect_candidates(TRAITS(PASS_LIKELY), "%z,%z,%z,y", "y",
                    "%a,%a,%a,a %z,%z,%z,a %z,%a,%a,y %a,%a,%a,y %a,%a,%a,a");
}

static void sure_passes_are_first_tried_together(G_GNUC_UNUSED void **state) {
  expect_candidates(TRAITS(PASS_SURE, PASS_SURE), "%yx", "", "%aw");
  expect_candidates(TRAITS(PASS_SURE, PASS_SURE), "%yx", "y", "%aw %ax %yw %aw");
}

static void renaming_waits_for_the_fixed_point(G_GNUC_UNUSED void **state) {
  expect_candidates(TRAITS(PASS_SINGLE_ITEMS, PASS_RENAMES), "%yyx", "a.[xw]|yy",
                    "%yax %ayx %aax %aaw");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_alternative_gets_a_sweep),
      cmocka_unit_test(only_the_first_alternative_without_the_trait),
      cmocka_unit_test(single_items_are_never_grouped),
      cmocka_unit_test(a_hunch_skips_a_group_but_no_single_item),
      cmocka_unit_test(sure_passes_are_first_tried_together),
      cmocka_unit_test(renaming_waits_for_the_fixed_point),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
