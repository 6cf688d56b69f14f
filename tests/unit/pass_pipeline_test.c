#include "llc/pass_pipeline.h"
#include "support/runs.h"

static const char PIPELINE[] = "a,cgscc(devirt<4>(inline,function<x;y>(b<p;q=1>,loop(c)))),d<>";

static void expect_text(char *actual, const char *expected) {
  assert_string_equal(actual, expected);
  g_free(actual);
}

static void adaptors_are_no_passes(G_GNUC_UNUSED void **state) {
  g_auto(GStrv) passes = pipeline_passes(PIPELINE);
  expect_text(g_strjoinv(" ", passes), "a inline b<p;q=1> c d<>");
  assert_int_equal(pipeline_length(""), 0);
}

static void an_adaptor_goes_with_its_last_pass(G_GNUC_UNUSED void **state) {
  expect_text(pipeline_without(PIPELINE, (Span){2, 4}), "a,cgscc(devirt<4>(inline)),d<>");
  expect_text(pipeline_without(PIPELINE, (Span){1, 4}), "a,d<>");
  expect_text(pipeline_without(PIPELINE, (Span){0, 5}), "");
  expect_text(pipeline_only(PIPELINE, (Span){3, 4}), "cgscc(devirt<4>(function<x;y>(loop(c))))");
}

static void one_thing_at_a_time_is_left_to_the_defaults(G_GNUC_UNUSED void **state) {
  const char *const *expected =
      WORDS("g(a<p;q>),b", "f(a<p;q>,b)", "f(g(a),b)", "f(g(a<q>),b)", "f(g(a<p>),b)");
  size_t i = 0;
  for (; expected[i]; i++)
    expect_text(pipeline_plainer("f(g(a<p;q>),b)", i), expected[i]);
  assert_null(pipeline_plainer("f(g(a<p;q>),b)", i));
  expect_text(pipeline_plainer("a<p;q;>", 2), "a<p;>");
}

static void a_class_leads_to_its_name(G_GNUC_UNUSED void **state) {
  const char *const *names = WORDS("inline", "indvars", "loop-unroll", "loop-unroll-full", "sccp",
                                   "ipsccp", "simplifycfg", "loop-simplifycfg", "mem2reg");
  static const char *const PAIRS[][2] = {{"IndVarSimplifyPass", "indvars"},
                                         {"LoopFullUnrollPass", "loop-unroll-full"},
                                         {"LoopUnrollPass", "loop-unroll"},
                                         {"SCCPPass", "sccp"},
                                         {"IPSCCPPass", "ipsccp"},
                                         {"SimplifyCFGPass", "simplifycfg"},
                                         {"mem2reg", "mem2reg"}};
  for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
    assert_string_equal(pipeline_name_for(PAIRS[i][0], names), PAIRS[i][1]);
  assert_null(pipeline_name_for("PromotePass", names));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(adaptors_are_no_passes),
      cmocka_unit_test(an_adaptor_goes_with_its_last_pass),
      cmocka_unit_test(one_thing_at_a_time_is_left_to_the_defaults),
      cmocka_unit_test(a_class_leads_to_its_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
