#include "base/error.h"
#include "mir/passes/language.h"
#include "oracle/oracle.h"
#include "support/runs.h"

#define EMIT "llc-22", "-mtriple=x86_64", "-start-after=livedebugvalues", "-o", "-"
#define BAD_ASSEMBLY "INLINEASM &frob, 1"
#define INVALID "$eax = COPY $ebx"

typedef struct {
  const char *const *command;
  const char *const *script;
  TestCallback callback;
  const char *input_name;
  Context context;
  Test test;
  VerifierConfig verifier;
} Config;

// An oracle, and all that it borrows.
typedef struct {
  Config config;
  GBytes *input;
  Command *command;
  Runner *runner;
  Criterion *criterion;
  Verifier *verifier;
  Oracle *oracle;
} Bench;

static void bench_free(Bench *bench) {
  oracle_free(bench->oracle);
  g_clear_pointer(&bench->verifier, verifier_free);
  criterion_free(bench->criterion);
  runner_free(bench->runner);
  command_free(bench->command);
  g_bytes_unref(bench->input);
  g_free(bench);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

static Bench *bench_new(Config config, GBytes *input, GError **error) {
  g_autoptr(Bench) bench = g_new(Bench, 1);
  *bench =
      (Bench){.config = config, .input = g_bytes_ref(input), .runner = runner_new(&config.context)};
  if (config.callback)
    bench->command = command_of_callback(config.callback, NULL);
  else
    bench->command =
        config.script ? command_verbatim(config.script) : command_parse(config.command);
  const char *name = config.input_name ? config.input_name : "INPUT";
  Setup setup = {.commands.command = bench->command, .language = &MIR_LANGUAGE};
  if (!(bench->criterion = criterion_new(bench->runner, &bench->config.test, error)) ||
      !(bench->verifier = verifier_new(bench->runner, &config.verifier, &setup, error)) ||
      !criterion_learn(bench->criterion, &setup, name, input, error) ||
      !verifier_check_input(bench->verifier, name, input, error))
    return NULL;
  bench->oracle = oracle_new(bench->criterion, &setup, bench->verifier);
  g_autoptr(Trial) trial = oracle_start(bench->oracle, input, MARGIN_WIDE);
  assert_int_equal(trial_await(trial, NULL), VERDICT_INTERESTING);
  oracle_adopt(bench->oracle, trial);
  return g_steal_pointer(&bench);
}

static Bench *open_bench(Config config, const char *instructions) {
  g_autoptr(GBytes) input = function_of(instructions);
  g_autoptr(GError) error = NULL;
  Bench *bench = bench_new(config, input, &error);
  if (!bench)
    fail_msg("%s", error->message);
  return bench;
}

static Verdict judge_bytes(Bench *bench, GBytes *candidate) {
  g_autoptr(Trial) trial = oracle_start(bench->oracle, candidate, MARGIN_WIDE);
  return trial_await(trial, NULL);
}

static Verdict judge(Bench *bench, const char *instructions) {
  g_autoptr(GBytes) candidate = function_of(instructions);
  return judge_bytes(bench, candidate);
}

static Verdict confirm(Bench *bench, const char *instructions) {
  g_autoptr(GBytes) candidate = function_of(instructions);
  g_autoptr(Trial) trial =
      oracle_start_confirming(bench->oracle, candidate, "my bug.mir", START_FRESH);
  return trial_await(trial, NULL);
}

static void expect_refusal(Config config, GBytes *input, ErrorCode code, const char *words) {
  g_autoptr(GError) error = NULL;
  assert_null(bench_new(config, input, &error));
  assert_contains(error->message, words);
  assert_int_equal(error->code, code);
}

static bool mentions_frob(const char *text, G_GNUC_UNUSED size_t size, G_GNUC_UNUSED void *data) {
  return strstr(text, "frob") != NULL;
}

static void all_kinds_of_test_give_the_same_verdicts(G_GNUC_UNUSED void **state) {
  write_script("test.sh", "#!/bin/sh\ngrep -q \"$1\" \"$2\"\n");
  const Config configs[] = {
      {.command = WORDS(EMIT)},
      {.command = WORDS(EMIT), .context.no_warm = true, .context.jobs = 1},
      {.command = WORDS("env", EMIT)},
      {.command = WORDS(EMIT), .test.match = WORDS("^<inline.*'frob'$")},
      {.script = WORDS("./test.sh", "frob"), .verifier.llc = "llc-22"},
      {.callback = mentions_frob, .verifier.llc = "llc-19"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
    Config config = configs[i];
    config.verifier.llc_arguments = WORDS("-mtriple=x86_64");
    g_autoptr(Bench) bench = open_bench(config, "NOOP\n" BAD_ASSEMBLY);
    assert_int_equal(judge(bench, BAD_ASSEMBLY), VERDICT_INTERESTING);
    assert_int_equal(judge(bench, "NOOP"), VERDICT_BORING);
    assert_int_equal(judge(bench, "INLINEASM &other, 1"), VERDICT_BORING);
    assert_int_equal(judge(bench, INVALID "\n" BAD_ASSEMBLY), VERDICT_INVALID);
    assert_int_equal(judge(bench, "NO_SUCH_OPCODE\n" BAD_ASSEMBLY), VERDICT_INVALID);
    assert_int_equal(confirm(bench, BAD_ASSEMBLY), VERDICT_INTERESTING);
  }
}

static void a_script_is_verified_by_the_llc_that_it_names(G_GNUC_UNUSED void **state) {
  g_autoptr(GString) log = g_string_new(NULL);
  write_script("test.sh",
               "#!/bin/sh\n# not llc-19\nllc-16 -mtriple=x86_64 -run-pass=none \"$1\"\n");
  Config config = {.script = WORDS("./test.sh"),
                   .verifier.llc_arguments = WORDS("-mtriple=x86_64"),
                   .context.notes = notes_into(log)};
  bench_free(open_bench(config, "NOOP"));
  assert_contains(log->str, "verifying candidates with llc-16");
}

static void answers_are_cached_until_the_runner_goes_cold(G_GNUC_UNUSED void **state) {
  g_autoptr(Bench) bench = open_bench((Config){.command = WORDS(EMIT)}, BAD_ASSEMBLY);
  g_autoptr(GBytes) candidate = function_of("NOOP");
  trial_free(oracle_start(bench->oracle, candidate, MARGIN_WIDE));
  assert_int_equal(runner_pending(bench->runner), 0);
  assert_int_equal(judge_bytes(bench, candidate), VERDICT_BORING);
  size_t runs = runner_runs(bench->runner);
  assert_int_equal(judge_bytes(bench, candidate), VERDICT_BORING);
  assert_int_equal(runner_runs(bench->runner), runs);
  assert_true(runner_go_cold(bench->runner));
  assert_false(runner_go_cold(bench->runner));
  assert_int_equal(judge_bytes(bench, candidate), VERDICT_BORING);
  assert_int_equal(runner_runs(bench->runner), runs + 1);
}

static void a_pending_run_is_shared(G_GNUC_UNUSED void **state) {
  g_autoptr(Bench) bench = open_bench((Config){.command = WORDS(EMIT)}, BAD_ASSEMBLY);
  g_autoptr(GBytes) candidate = function_of("NOOP");
  size_t runs = runner_runs(bench->runner);
  Trial *first = oracle_start(bench->oracle, candidate, MARGIN_WIDE);
  g_autoptr(Trial) second = oracle_start(bench->oracle, candidate, MARGIN_WIDE);
  trial_free(first);
  assert_int_equal(trial_await(second, NULL), VERDICT_BORING);
  assert_int_equal(runner_runs(bench->runner), runs + 1);
}

static void each_kind_of_heap_has_its_own_answers(G_GNUC_UNUSED void **state) {
  g_autoptr(Bench) bench = open_bench((Config){.command = WORDS(EMIT)}, BAD_ASSEMBLY);
  Request request = {.command = bench->command, .text = bench->input, .suffix = ".mir"};
  g_autoptr(Task) usual = runner_start(bench->runner, &request);
  request.plain_heap = true;
  g_autoptr(Task) plain = runner_start(bench->runner, &request);
  assert_non_null(task_response(usual));
  assert_null(task_response(plain));
}

static void patterns_keep_the_outcome(G_GNUC_UNUSED void **state) {
  Config config = {
      .command = WORDS(EMIT), .test.match = WORDS("nop"), .test.no_match = WORDS("int3")};
  g_autoptr(Bench) bench = open_bench(config, "NOOP");
  assert_null(criterion_failure(bench->criterion));
  assert_int_equal(judge(bench, "NOOP\nNOOP"), VERDICT_INTERESTING);
  assert_int_equal(judge(bench, "NOOP\nINT3"), VERDICT_BORING);
  assert_int_equal(judge(bench, "INLINEASM &nop_not, 1"), VERDICT_BORING);
}

static void a_pattern_cannot_hang_us(G_GNUC_UNUSED void **state) {
  // One is exponential at a single position, and one is slow at each of very many.
  const char *patterns[] = {"(a+)+\\d{3}", "(?s)a.*a.*\\d{9}"};
  const size_t sizes[] = {60, 5000};
  for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
    g_autofree char *letters = g_strnfill(sizes[i], 'a');
    g_autoptr(GBytes) input = text_bytes(letters);
    expect_refusal((Config){.command = WORDS("cat"), .test.match = WORDS(patterns[i])}, input,
                   ERROR_USAGE, "backtracks too much");
  }
  g_autoptr(GBytes) input = function_of("NOOP");
  expect_refusal((Config){.command = WORDS(EMIT), .test.match = WORDS("ab(")}, input, ERROR_USAGE,
                 "bad pattern 'ab(' at character 4");
}

static void a_useless_input_is_explained(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) input = function_of("NOOP");
  expect_refusal((Config){.command = WORDS(EMIT), .input_name = "my file.mir"}, input,
                 ERROR_NOT_INTERESTING, "-o - 'my file.mir'\n  ended:   exit status 0");
  expect_refusal((Config){.command = WORDS(EMIT), .test.match = WORDS("int3")}, input,
                 ERROR_NOT_INTERESTING, "does not match 'int3'");
  expect_refusal((Config){.command = WORDS(EMIT, "-bogus")}, input, ERROR_USAGE,
                 "Unknown command line argument '-bogus'");
  expect_refusal((Config){.command = WORDS("env", "no-such-program")}, input, ERROR_USAGE,
                 "cannot start");
  expect_refusal((Config){.command = WORDS(EMIT), .verifier.llc = "no-such-llc"}, input,
                 ERROR_USAGE, "cannot run no-such-llc");
}

static void mir_from_a_newer_llc_is_named(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) input = case_input("bpf-stack-limit");
  const char *releases[] = {"llc-13", "llc-14", "llc-15", "llc-16", "llc-19"};
  for (size_t i = 0; i < G_N_ELEMENTS(releases); i++)
    expect_refusal((Config){.command = WORDS(releases[i], "-run-pass=prologepilog")}, input,
                   ERROR_INPUT, "newer llc");
}

static void an_invalid_input_drops_the_gate_once(G_GNUC_UNUSED void **state) {
  g_autoptr(GString) log = g_string_new(NULL);
  g_autoptr(Bench) bench =
      open_bench((Config){.command = WORDS(EMIT), .context.notes = notes_into(log)}, INVALID);
  assert_int_equal(judge(bench, "$ecx = COPY $edx"), VERDICT_INTERESTING);
  assert_int_equal(confirm(bench, "$ecx = COPY $edx"), VERDICT_INTERESTING);
  assert_int_not_equal(judge(bench, "NO_SUCH_OPCODE"), VERDICT_INTERESTING);
  assert_int_equal(g_string_replace(log, "candidates are not verified", "", 0), 1);
}

static void newly_broken_debug_info_is_invalid(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) candidate =
      text_bytes("--- |\n  define void @f() { unreachable }\n  !llvm.dbg.cu = !{!0}\n  !0 = !{}\n"
                 "  !llvm.module.flags = !{!1}\n  !1 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
                 "...\n---\nname: f\nbody: |\n  bb.0:\n    " BAD_ASSEMBLY "\n");
  const Config configs[] = {{.command = WORDS(EMIT)},
                            {.callback = mentions_frob, .verifier.llc = "llc-22"}};
  for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
    g_autoptr(Bench) bench = open_bench(configs[i], BAD_ASSEMBLY);
    assert_int_equal(judge_bytes(bench, candidate), VERDICT_INVALID);
  }
}

static void a_candidate_may_add_no_other_error(G_GNUC_UNUSED void **state) {
  g_autoptr(Bench) bench = open_bench((Config){.command = WORDS(EMIT)}, BAD_ASSEMBLY);
  assert_int_equal(judge(bench, BAD_ASSEMBLY "\n" BAD_ASSEMBLY), VERDICT_INTERESTING);
  assert_int_equal(judge(bench, BAD_ASSEMBLY "\nINLINEASM &other, 1"), VERDICT_BORING);
}

static void a_hang_is_kept_or_cut_short(G_GNUC_UNUSED void **state) {
  const char *endless = "INLINEASM &\"" ENDLESS_ASSEMBLY "\", 1";
  g_autoptr(Bench) hang =
      open_bench((Config){.command = WORDS(EMIT), .context.timeout = 0.3}, endless);
  assert_string_equal(criterion_failure(hang->criterion), "hang");
  assert_int_equal(judge(hang, endless), VERDICT_INTERESTING);
  assert_int_equal(judge(hang, "NOOP"), VERDICT_BORING);
  g_autoptr(Bench) fitted = open_bench((Config){.command = WORDS(EMIT)}, BAD_ASSEMBLY);
  assert_int_equal(judge(fitted, endless), VERDICT_BORING);
}

static void count_failure(const Command *command, G_GNUC_UNUSED GBytes *text,
                          const Response *response, void *count) {
  assert_int_equal(command->kind, COMMAND_LLC);
  assert_contains(response->signature->message, "'other'");
  ++*(int *)count;
}

static void another_failure_is_reported_once(G_GNUC_UNUSED void **state) {
  int count = 0;
  g_autoptr(Bench) bench = open_bench((Config){.command = WORDS(EMIT),
                                               .test.other_failure = count_failure,
                                               .test.other_failure_data = &count},
                                      BAD_ASSEMBLY);
  const char *bodies[] = {"INLINEASM &other, 1", "NOOP\nINLINEASM &other, 1", INVALID, "NOOP"};
  for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++)
    judge(bench, bodies[i]);
  assert_int_equal(count, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_kinds_of_test_give_the_same_verdicts),
      cmocka_unit_test(a_script_is_verified_by_the_llc_that_it_names),
      cmocka_unit_test(answers_are_cached_until_the_runner_goes_cold),
      cmocka_unit_test(a_pending_run_is_shared),
      cmocka_unit_test(each_kind_of_heap_has_its_own_answers),
      cmocka_unit_test(patterns_keep_the_outcome),
      cmocka_unit_test(a_pattern_cannot_hang_us),
      cmocka_unit_test(a_useless_input_is_explained),
      cmocka_unit_test(mir_from_a_newer_llc_is_named),
      cmocka_unit_test(an_invalid_input_drops_the_gate_once),
      cmocka_unit_test(newly_broken_debug_info_is_invalid),
      cmocka_unit_test(a_candidate_may_add_no_other_error),
      cmocka_unit_test(a_hang_is_kept_or_cut_short),
      cmocka_unit_test(another_failure_is_reported_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
