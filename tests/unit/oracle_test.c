#include "base/error.h"
#include "oracle/oracle.h"
#include "support/runs.h"

#define EMIT "llc-22", "-mtriple=x86_64", "-start-after=livedebugvalues", "-o", "-"
#define BAD_ASSEMBLY "INLINEASM &frob, 1"
#define INVALID "$eax = COPY $ebx"

static Oracle *open_oracle(OracleConfig config, const char *instructions) {
  g_autoptr(GBytes) input = function_of(instructions);
  g_autoptr(GError) error = NULL;
  Oracle *oracle = oracle_new(&config, input, &error);
  if (!oracle)
    fail_msg("%s", error->message);
  return oracle;
}

static Verdict judge_bytes(Oracle *oracle, GBytes *candidate) {
  Trial *trial = oracle_start(oracle, candidate);
  while (trial_verdict(trial) == VERDICT_PENDING)
    assert_true(oracle_wait(oracle, 0, NULL));
  Verdict verdict = trial_verdict(trial);
  trial_free(trial);
  return verdict;
}

static Verdict judge(Oracle *oracle, const char *instructions) {
  g_autoptr(GBytes) candidate = function_of(instructions);
  return judge_bytes(oracle, candidate);
}

static Verdict confirm(Oracle *oracle, const char *instructions) {
  g_autoptr(GBytes) candidate = function_of(instructions);
  return oracle_confirm(oracle, candidate, NULL);
}

static void expect_refusal(OracleConfig config, GBytes *input, ErrorCode code, const char *words) {
  g_autoptr(GError) error = NULL;
  assert_null(oracle_new(&config, input, &error));
  assert_contains(error->message, words);
  assert_int_equal(error->code, code);
}

static bool mentions_frob(const char *text, G_GNUC_UNUSED size_t size, G_GNUC_UNUSED void *data) {
  return strstr(text, "frob") != NULL;
}

static void all_kinds_of_test_give_the_same_verdicts(G_GNUC_UNUSED void **state) {
  write_script("test.sh", "#!/bin/sh\ngrep -q \"$1\" \"$2\"\n");
  const OracleConfig configs[] = {
      {.command = WORDS(EMIT)},
      {.command = WORDS(EMIT), .no_warm = true, .jobs = 1},
      {.command = WORDS("env", EMIT)},
      {.command = WORDS(EMIT), .match = WORDS("^<inline.*'frob'$")},
      {.script = "test.sh", .script_arguments = WORDS("frob"), .llc = "llc-22"},
      {.callback = mentions_frob, .llc = "llc-19"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
    OracleConfig config = configs[i];
    config.llc_arguments = WORDS("-mtriple=x86_64");
    g_autoptr(Oracle) oracle = open_oracle(config, "NOOP\n" BAD_ASSEMBLY);
    assert_int_equal(judge(oracle, BAD_ASSEMBLY), VERDICT_INTERESTING);
    assert_int_equal(judge(oracle, "NOOP"), VERDICT_BORING);
    assert_int_equal(judge(oracle, "INLINEASM &other, 1"), VERDICT_BORING);
    assert_int_equal(judge(oracle, INVALID "\n" BAD_ASSEMBLY), VERDICT_INVALID);
    assert_int_equal(judge(oracle, "NO_SUCH_OPCODE\n" BAD_ASSEMBLY), VERDICT_INVALID);
    assert_int_equal(confirm(oracle, BAD_ASSEMBLY), VERDICT_INTERESTING);
  }
}

static void a_script_is_verified_by_the_llc_that_it_names(G_GNUC_UNUSED void **state) {
  g_autoptr(GString) log = g_string_new(NULL);
  write_script("test.sh",
               "#!/bin/sh\n# not llc-19\nllc-16 -mtriple=x86_64 -run-pass=none \"$1\"\n");
  OracleConfig config = {
      .script = "test.sh", .llc_arguments = WORDS("-mtriple=x86_64"), .notes = notes_into(log)};
  oracle_free(open_oracle(config, "NOOP"));
  assert_contains(log->str, "verifying candidates with llc-16");
}

static void answers_are_cached_until_distrusted(G_GNUC_UNUSED void **state) {
  g_autoptr(Oracle) oracle = open_oracle((OracleConfig){.command = WORDS(EMIT)}, BAD_ASSEMBLY);
  g_autoptr(GBytes) candidate = function_of("NOOP");
  trial_free(oracle_start(oracle, candidate));
  assert_int_equal(oracle_pending(oracle), 0);
  assert_int_equal(judge_bytes(oracle, candidate), VERDICT_BORING);
  size_t runs = oracle_runs(oracle);
  assert_int_equal(judge_bytes(oracle, candidate), VERDICT_BORING);
  assert_int_equal(oracle_runs(oracle), runs);
  assert_true(oracle_distrust(oracle));
  assert_false(oracle_distrust(oracle));
  assert_int_equal(judge_bytes(oracle, candidate), VERDICT_BORING);
  assert_int_equal(oracle_runs(oracle), runs + 1);
}

static void patterns_keep_the_outcome(G_GNUC_UNUSED void **state) {
  OracleConfig config = {.command = WORDS(EMIT), .match = WORDS("nop"), .no_match = WORDS("int3")};
  g_autoptr(Oracle) oracle = open_oracle(config, "NOOP");
  assert_null(oracle_failure(oracle));
  assert_int_equal(judge(oracle, "NOOP\nNOOP"), VERDICT_INTERESTING);
  assert_int_equal(judge(oracle, "NOOP\nINT3"), VERDICT_BORING);
  assert_int_equal(judge(oracle, "INLINEASM &nop_not, 1"), VERDICT_BORING);
}

static void a_pattern_cannot_hang_us(G_GNUC_UNUSED void **state) {
  // One is exponential at a single position, and one is slow at each of very many.
  const char *patterns[] = {"(a+)+\\d{3}", "(?s)a.*a.*\\d{9}"};
  const size_t sizes[] = {60, 5000};
  for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
    g_autofree char *letters = g_strnfill(sizes[i], 'a');
    g_autoptr(GBytes) input = text_bytes(letters);
    expect_refusal((OracleConfig){.command = WORDS("cat"), .match = WORDS(patterns[i])}, input,
                   ERROR_USAGE, "backtracks too much");
  }
  g_autoptr(GBytes) input = function_of("NOOP");
  expect_refusal((OracleConfig){.command = WORDS(EMIT), .match = WORDS("ab(")}, input, ERROR_USAGE,
                 "bad pattern 'ab(' at character 4");
}

static void a_useless_input_is_explained(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) input = function_of("NOOP");
  expect_refusal((OracleConfig){.command = WORDS(EMIT), .input_name = "my file.mir"}, input,
                 ERROR_NOT_INTERESTING, "-o - 'my file.mir'\n  ended:   exit status 0");
  expect_refusal((OracleConfig){.command = WORDS(EMIT), .match = WORDS("int3")}, input,
                 ERROR_NOT_INTERESTING, "does not match 'int3'");
  expect_refusal((OracleConfig){.command = WORDS(EMIT, "-bogus")}, input, ERROR_USAGE,
                 "Unknown command line argument '-bogus'");
  expect_refusal((OracleConfig){.command = WORDS("env", "no-such-program")}, input, ERROR_USAGE,
                 "cannot start");
  expect_refusal((OracleConfig){.command = WORDS(EMIT), .llc = "no-such-llc"}, input, ERROR_USAGE,
                 "cannot run no-such-llc");
}

static void mir_from_a_newer_llc_is_named(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) input = case_input("bpf-stack-limit");
  const char *releases[] = {"llc-13", "llc-14", "llc-15", "llc-16", "llc-19"};
  for (size_t i = 0; i < G_N_ELEMENTS(releases); i++)
    expect_refusal((OracleConfig){.command = WORDS(releases[i], "-run-pass=prologepilog")}, input,
                   ERROR_INPUT, "newer llc");
}

static void an_invalid_input_drops_the_gate_once(G_GNUC_UNUSED void **state) {
  g_autoptr(GString) log = g_string_new(NULL);
  g_autoptr(Oracle) oracle =
      open_oracle((OracleConfig){.command = WORDS(EMIT), .notes = notes_into(log)}, INVALID);
  assert_int_equal(judge(oracle, "$ecx = COPY $edx"), VERDICT_INTERESTING);
  assert_int_equal(confirm(oracle, "$ecx = COPY $edx"), VERDICT_INTERESTING);
  assert_int_not_equal(judge(oracle, "NO_SUCH_OPCODE"), VERDICT_INTERESTING);
  assert_int_equal(g_string_replace(log, "candidates are not verified", "", 0), 1);
}

static void newly_broken_debug_info_is_invalid(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) candidate =
      text_bytes("--- |\n  define void @f() { unreachable }\n  !llvm.dbg.cu = !{!0}\n  !0 = !{}\n"
                 "  !llvm.module.flags = !{!1}\n  !1 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
                 "...\n---\nname: f\nbody: |\n  bb.0:\n    " BAD_ASSEMBLY "\n");
  const OracleConfig configs[] = {{.command = WORDS(EMIT)},
                                  {.callback = mentions_frob, .llc = "llc-22"}};
  for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
    g_autoptr(Oracle) oracle = open_oracle(configs[i], BAD_ASSEMBLY);
    assert_int_equal(judge_bytes(oracle, candidate), VERDICT_INVALID);
  }
}

static void a_hang_is_kept_or_cut_short(G_GNUC_UNUSED void **state) {
  const char *endless = "INLINEASM &\"" ENDLESS_ASSEMBLY "\", 1";
  g_autoptr(Oracle) hang =
      open_oracle((OracleConfig){.command = WORDS(EMIT), .timeout = 0.3}, endless);
  assert_string_equal(oracle_failure(hang), "hang");
  assert_int_equal(judge(hang, endless), VERDICT_INTERESTING);
  assert_int_equal(judge(hang, "NOOP"), VERDICT_BORING);
  g_autoptr(Oracle) fitted = open_oracle((OracleConfig){.command = WORDS(EMIT)}, BAD_ASSEMBLY);
  assert_int_equal(judge(fitted, endless), VERDICT_BORING);
}

static void count_failure(const Signature *signature, G_GNUC_UNUSED GBytes *text, void *count) {
  assert_contains(signature->message, "'other'");
  ++*(int *)count;
}

static void another_failure_is_reported_once(G_GNUC_UNUSED void **state) {
  int count = 0;
  g_autoptr(Oracle) oracle = open_oracle((OracleConfig){.command = WORDS(EMIT),
                                                        .other_failure = count_failure,
                                                        .other_failure_data = &count},
                                         BAD_ASSEMBLY);
  const char *bodies[] = {"INLINEASM &other, 1", "NOOP\nINLINEASM &other, 1", INVALID, "NOOP"};
  for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++)
    judge(oracle, bodies[i]);
  assert_int_equal(count, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_kinds_of_test_give_the_same_verdicts),
      cmocka_unit_test(a_script_is_verified_by_the_llc_that_it_names),
      cmocka_unit_test(answers_are_cached_until_distrusted),
      cmocka_unit_test(patterns_keep_the_outcome),
      cmocka_unit_test(a_pattern_cannot_hang_us),
      cmocka_unit_test(a_useless_input_is_explained),
      cmocka_unit_test(mir_from_a_newer_llc_is_named),
      cmocka_unit_test(an_invalid_input_drops_the_gate_once),
      cmocka_unit_test(newly_broken_debug_info_is_invalid),
      cmocka_unit_test(a_hang_is_kept_or_cut_short),
      cmocka_unit_test(another_failure_is_reported_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
