// A warm run must not be told from a cold one.
#include "support/runs.h"

#include <unistd.h>

#define X86 "-mtriple=x86_64"
#define EMIT "llc-22", X86, "-start-after=livedebugvalues"

// One runner and one command.
typedef struct {
  Runner *runner;
  GStrv words;
  size_t runs;
} Llc;

static void llc_clear(Llc *llc) {
  runner_free(llc->runner);
  g_strfreev(llc->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Llc, llc_clear)

static Llc open_llc(const char *const *command, Context context, GString *log) {
  context.jobs = 1;
  context.notes = log ? notes_into(log) : (Notes){0};
  return (Llc){runner_new(&context), g_strdupv((GStrv)command), 0};
}

// A comment at the end keeps the cache from answering.
static Response *run(Llc *llc, GBytes *input, bool cold) {
  GString *text = g_string_new_len(g_bytes_get_data(input, NULL), (gssize)g_bytes_get_size(input));
  g_string_append_printf(text, "# %zu\n", llc->runs++);
  g_autoptr(GBytes) marked = g_string_free_to_bytes(text);
  return run_on(llc->runner, as_words(llc->words), marked, cold ? START_COLD : START_WARM);
}

static bool is_warm(const Llc *llc) {
  g_autoptr(GBytes) text = text_bytes("# is it warm?\n");
  g_autoptr(Response) response = run_on(llc->runner, as_words(llc->words), text, START_WARM);
  return response->run->warm;
}

// Each run has a folder and addresses of its own.
static char *without_places(const GString *text) {
  g_autoptr(GRegex) places =
      g_regex_new("scratch-\\w{6}|(?<!\\+)0x[0-9a-f]+(?=[0-9a-f]{3}\\b)", G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal(places, text->str, (gssize)text->len, 0, "", 0, NULL);
}

static void expect_same_text(const GString *warm, const GString *cold) {
  g_autofree char *first = without_places(warm);
  g_autofree char *second = without_places(cold);
  // Addresses of heap objects differ in their last digits too.
  g_autoptr(GRegex) pointers = g_regex_new("\\([0-9a-f]{3}\\)", G_REGEX_RAW, 0, NULL);
  g_autofree char *a = g_regex_replace_literal(pointers, first, -1, 0, "", 0, NULL);
  g_autofree char *b = g_regex_replace_literal(pointers, second, -1, 0, "", 0, NULL);
  assert_string_equal(a, b);
}

// Twice warm, since the second run has what the first has remembered.
static void expect_as_cold(Llc *llc, GBytes *input) {
  g_autoptr(Response) cold = run(llc, input, true);
  for (int i = 0; i < 2; i++) {
    g_autoptr(Response) warm = run(llc, input, false);
    assert_true(warm->run->warm);
    assert_int_equal(warm->run->ending, cold->run->ending);
    assert_int_equal(warm->run->code, cold->run->code);
    assert_int_equal(warm->run->out->len, cold->run->out->len);
    expect_same_text(warm->run->out, cold->run->out);
    expect_same_text(warm->run->err, cold->run->err);
  }
  assert_true(is_warm(llc));
}

static void every_release_answers_alike(G_GNUC_UNUSED void **state) {
  const char *releases[] = {"llc-13", "llc-14", "llc-15", "llc-16", "llc-19", "llc-22"};
  const char *bodies[] = {"$eax = MOV32ri 1", "$eax = COPY $ebx", "NO_SUCH_OPCODE",
                          "$eax = MOV32ri 2\n$ebx = COPY $eax"};
  for (size_t i = 0; i < G_N_ELEMENTS(releases); i++) {
    // The unknown feature makes llc write warnings.
    g_auto(Llc) llc = open_llc(WORDS(releases[i], X86, "-mcpu=x86-64", "-mattr=+unknown",
                                     "-run-pass=postrapseudos", "-o", "-"),
                               (Context){0}, NULL);
    for (size_t j = 0; j < G_N_ELEMENTS(bodies); j++) {
      g_autoptr(GBytes) input = function_of(bodies[j]);
      expect_as_cold(&llc, input);
    }
  }
}

static void real_failures_and_outputs_are_alike(G_GNUC_UNUSED void **state) {
  const char *names[] = {"win64-funclet-segv",    "lanai-sink-verifier", "riscv-scavenger",
                         "aarch64-early-ifcvt",   "wasm-eh-try-table",   "amdgpu-out-of-registers",
                         "hexagon-bundle-hwloop", "x86-jump-table",      "aarch64-fixup-range"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_auto(GStrv) command = case_command(names[i]);
    g_autoptr(GBytes) input = case_input(names[i]);
    g_auto(Llc) llc = open_llc((const char *const *)command, (Context){0}, NULL);
    expect_as_cold(&llc, input);
  }
}

// Filling x86's table of opcodes takes some 20,000 allocations. The run prints a dot for each
// 1,000.
static void the_table_of_opcodes_is_filled_once(G_GNUC_UNUSED void **state) {
#ifndef __x86_64__
  skip();
#endif
  write_script("dots.c",
               "#include <unistd.h>\nvoid *__libc_memalign(size_t, size_t);\nstatic int count;\n"
               "void *aligned_alloc(size_t unit, size_t size) {\n"
               "  if (++count % 1000 == 0) write(2, \".\", 1);\n"
               "  return __libc_memalign(unit, size);\n}\n");
  g_autoptr(Response) built =
      run_words(WORDS("gcc", "-shared", "-fPIC", "dots.c", "-o", "dots.so"), (Context){0}, NULL);
  assert_true(run_succeeded(built->run));
  g_setenv("LD_PRELOAD", "./dots.so", true);
  g_auto(Llc) llc = open_llc(WORDS("llc-22", X86, "-run-pass=none"), (Context){0}, NULL);
  g_autoptr(GBytes) input = function_of("PAUSE");
  g_autoptr(Response) first = run(&llc, input, false);
  g_autoptr(Response) second = run(&llc, input, false);
  g_unsetenv("LD_PRELOAD");
  assert_true(run_succeeded(second->run));
  assert_true(second->run->err->len + 10 < first->run->err->len);
}

static void opt_is_warm_too(G_GNUC_UNUSED void **state) {
  const char *releases[] = {"opt-13", "opt-16", "opt-22"};
  g_autoptr(GBytes) input = text_bytes("define i8 @f() {\n  %a = add i8 1, 2\n  ret i8 %a\n}\n;");
  for (size_t i = 0; i < G_N_ELEMENTS(releases); i++) {
    g_auto(Llc) opt = open_llc(WORDS(releases[i], "-O2", "-S"), (Context){0}, NULL);
    expect_as_cold(&opt, input);
  }
}

// NOP has another number on each of these targets.
static void opcodes_are_remembered_for_each_target(G_GNUC_UNUSED void **state) {
  g_auto(Llc) llc = open_llc(WORDS("llc-22", "-run-pass=none", "-o", "-"), (Context){0}, NULL);
  const char *targets[][2] = {{"lanai", "NOP"}, {"sparc", "NOP"}, {"bpfel", "NOP 0"}};
  for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
    g_autofree char *text = g_strdup_printf("--- |\n  target triple = \"%s\"\n"
                                            "  define void @f() { unreachable }\n"
                                            "...\n---\nname: f\nbody: |\n  bb.0:\n    %s\n",
                                            targets[i][0], targets[i][1]);
    g_autoptr(GBytes) input = text_bytes(text);
    g_autoptr(Response) warm = run(&llc, input, false);
    assert_contains(warm->run->out->str, targets[i][1]);
    expect_as_cold(&llc, input);
  }
}

static void a_worker_outlives_hangs_and_cancellations(G_GNUC_UNUSED void **state) {
  g_auto(Llc) llc = open_llc(WORDS(EMIT, "-o", "-"), (Context){.timeout = 0.5}, NULL);
  g_autoptr(GBytes) endless = function_with_assembly(ENDLESS_ASSEMBLY);
  g_autoptr(GBytes) quick = function_with_assembly("nop");
  g_autoptr(Response) hung = run(&llc, endless, false);
  assert_int_equal(hung->run->ending, ENDING_TIMEOUT);
  g_autoptr(Command) command = command_parse(as_words(llc.words));
  for (gint64 delay = 0; delay < 4000; delay += 100) {
    Task *cancelled =
        runner_start(llc.runner, &(Request){.command = command, .text = endless, .suffix = ".mir"});
    g_usleep((gulong)delay);
    task_free(cancelled);
    g_autoptr(Response) next = run(&llc, quick, false);
    assert_true(run_succeeded(next->run));
  }
  expect_as_cold(&llc, quick);
}

static void the_memory_limit_holds(G_GNUC_UNUSED void **state) {
  g_auto(Llc) llc = open_llc(WORDS(EMIT, "-o", "-"), (Context){.memory_limit = 80 << 20}, NULL);
  g_autoptr(GBytes) greedy = function_with_assembly(GREEDY_ASSEMBLY);
  g_autoptr(GBytes) quick = function_with_assembly("nop");
  for (int cold = 0; cold < 2; cold++) {
    g_autoptr(Response) response = run(&llc, greedy, cold);
    assert_contains(response->run->err->str, "out of memory");
  }
  expect_as_cold(&llc, quick);
}

static void output_past_the_limit_ends_as_cold(G_GNUC_UNUSED void **state) {
  g_auto(Llc) llc = open_llc(WORDS(EMIT, "-filetype=obj", "-o", "-"), (Context){0}, NULL);
  g_autoptr(GBytes) input = function_with_assembly(".fill 20000000");
  g_autoptr(Response) response = run(&llc, input, false);
  assert_true(run_succeeded(response->run) && response->run->truncated && is_warm(&llc));
}

static void output_files_are_private(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) input = function_with_assembly("nop");
  const char *const *commands[] = {WORDS(EMIT), WORDS(EMIT, "-o", "out.s")};
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_auto(Llc) llc = open_llc(commands[i], (Context){0}, NULL);
    expect_as_cold(&llc, input);
  }
  assert_int_equal(access("out.s", F_OK), -1);
}

static void one_llc_serves_commands_with_any_flags(G_GNUC_UNUSED void **state) {
  g_auto(Llc) llc = open_llc(WORDS("llc-22"), (Context){0}, NULL);
  g_autoptr(GBytes) input = function_of("");
  const char *const *commands[] = {
      WORDS(EMIT, "-o", "-"),
      WORDS("llc-22", "-mtriple=bpfel", "-mcpu=a \"b\" \\c 'd'", "-run-pass=none", "-o", "-"),
      WORDS("llc-22", "-no-such-flag"),
      WORDS(EMIT, "-o", "/dev/stdout"),
      WORDS(EMIT, "-o", "/dev/stderr"),
      WORDS(EMIT, "-o", "-", "-x86-asm-syntax=intel"),
      WORDS(EMIT, "-o", "-"),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_strfreev(llc.words);
    llc.words = g_strdupv((GStrv)commands[i]);
    expect_as_cold(&llc, input);
  }
}

static void a_plugin_does_not_cost_the_worker(G_GNUC_UNUSED void **state) {
  g_autoptr(Response) built =
      run_words(WORDS("gcc", "-shared", "-xc", "/dev/null", "-o", "plugin.so"), (Context){0}, NULL);
  assert_true(run_succeeded(built->run));
  g_auto(Llc) llc = open_llc(WORDS(EMIT, "-load=./plugin.so", "-o", "-"), (Context){0}, NULL);
  g_autoptr(GBytes) input = function_with_assembly("nop");
  expect_as_cold(&llc, input);
}

// Each server has a supervisor, which is a child of ours.
static void a_server_that_is_no_longer_used_ends(G_GNUC_UNUSED void **state) {
  const char *programs[] = {"llc-13", "llc-14", "llc-15", "llc-16", "llc-19", "llc-22"};
  g_autoptr(Runner) runner = runner_new(&(Context){.jobs = 1});
  g_autoptr(GBytes) input = function_of("");
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    g_autoptr(Response) response = run_on(runner, WORDS(programs[i], X86), input, START_WARM);
    assert_true(response->run->warm);
  }
  g_autofree char *children = NULL;
  assert_true(g_file_get_contents("/proc/thread-self/children", &children, NULL, NULL));
  g_auto(GStrv) pids = g_strsplit(g_strchomp(children), " ", 0);
  assert_int_equal(g_strv_length(pids), 4);
}

static void an_empty_word_is_not_lost(G_GNUC_UNUSED void **state) {
  g_auto(Llc) llc =
      open_llc(WORDS("llc-22", X86, "-mcpu", "", "-run-pass=none", "-o", "-"), (Context){0}, NULL);
  g_autoptr(GBytes) input = function_of("PAUSE");
  g_autoptr(Response) response = run(&llc, input, false);
  assert_contains(response->run->out->str, "PAUSE");
  assert_int_equal(response->run->err->len, 0);
}

static void expect_cold_because(const char *program, const char *reason) {
  g_autoptr(GString) log = g_string_new(NULL);
  g_auto(Llc) llc = open_llc(WORDS(program, X86, "-o", "-"), (Context){0}, log);
  g_autoptr(GBytes) input = function_with_assembly("marker");
  g_autoptr(Response) response = run(&llc, input, false);
  assert_contains(response->run->err->str, "marker");
  assert_false(is_warm(&llc));
  assert_contains(log->str, reason);
}

// A stand-in that opens its input as llc does, and copies it to stderr.
static void build_stand_in(const char *name, const char *flag) {
  write_script("llc.c", "#include <fcntl.h>\n#include <unistd.h>\n"
                        "int main(int argc, char **argv) {\n"
                        "  char text[999];\n"
                        "  long size = read(open(argv[argc - 1], O_RDONLY), text, sizeof text);\n"
                        "  return size < 0 || write(2, text, size) < 0;\n}\n");
  g_autoptr(Response) built =
      run_words(WORDS("gcc", flag, "llc.c", "-o", name), (Context){0}, NULL);
  assert_true(run_succeeded(built->run));
}

static void what_cannot_be_warm_runs_cold(G_GNUC_UNUSED void **state) {
  write_script("llc-wrapper", "#!/bin/sh\nexec llc-22 \"$@\"\n");
  expect_cold_because("./llc-wrapper", "wrapper script");
  build_stand_in("llc-static", "-static");
  expect_cold_because("./llc-static", "static binary");
  build_stand_in("llc-asan", "-fsanitize=address");
  expect_cold_because("./llc-asan", "sanitizer");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_release_answers_alike),
      cmocka_unit_test(real_failures_and_outputs_are_alike),
      cmocka_unit_test(the_table_of_opcodes_is_filled_once),
      cmocka_unit_test(opt_is_warm_too),
      cmocka_unit_test(opcodes_are_remembered_for_each_target),
      cmocka_unit_test(a_worker_outlives_hangs_and_cancellations),
      cmocka_unit_test(the_memory_limit_holds),
      cmocka_unit_test(output_past_the_limit_ends_as_cold),
      cmocka_unit_test(one_llc_serves_commands_with_any_flags),
      cmocka_unit_test(a_plugin_does_not_cost_the_worker),
      cmocka_unit_test(a_server_that_is_no_longer_used_ends),
      cmocka_unit_test(an_empty_word_is_not_lost),
      cmocka_unit_test(output_files_are_private),
      cmocka_unit_test(what_cannot_be_warm_runs_cold),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
