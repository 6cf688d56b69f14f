#include "cli/invocation.h"

#include "cli/console.h"

#include <stdlib.h>

static const char usage[] =
    "Usage: mir-reduce [OPTIONS] INPUT -- llc ARGS...     keep the failure that llc shows\n"
    "  or:  mir-reduce [OPTIONS] -- COMMAND...            of llc, clang, rustc or an LTO link\n"
    "  or:  mir-reduce [OPTIONS] INPUT -- A... --vs B...  keep what A does and B does not\n"
    "  or:  mir-reduce [OPTIONS] INPUT --test=SCRIPT      keep what SCRIPT accepts\n"
    "  or:  mir-reduce [OPTIONS] --run -- COMMAND...      keep a miscompile of a whole program\n"
    "  or:  mir-reduce [OPTIONS] --check=SCRIPT -- ...    or of one part of it\n"
    "  or:  mir-reduce [OPTIONS] CRASH.sh                 start from clang's crash script\n"
    "  or:  mir-reduce blame|triage|clone|check|regions   each has its own --help\n"
    "\n"
    "Reduce a failure of LLVM's back end to a few lines of IR and of Machine IR. INPUT is MIR,\n"
    "IR, bitcode or, for a compiler, its source; - is standard input. The candidate's path\n"
    "replaces @@ in the command, or else is appended. An output named *.ll gets IR.";

static const char epilogue[] =
    "Options take one dash or two. Exit status: 0 reduced or already minimal; 1 bad usage,\n"
    "input or output; 2 the input is not interesting; 128+N after signal N, with the best\n"
    "result so far saved.";

// llvm-reduce takes every option of LLVM's libraries. These are the ones that can bear on reading
// MIR: the options of each target, and the switches that llc shares with other tools.
static bool is_code_generation_flag(const char *name) {
  return g_regex_match_simple(
      "^(aarch64|amdgpu|amdhsa|arm|avr|bpf|hexagon|lanai|loongarch|m68k|mips|msp430|nvptx|ppc|"
      "r600|riscv|sparc|spirv|systemz|ve|wasm|x86|xtensa|enable|disable|emit|experimental|"
      "emscripten)-|^(O[0-3]|global-isel|fast-isel|function-sections|data-sections|emulated-tls|"
      "opaque-pointers|debug-entry-values|stackrealign|simplify-mir|verify-machineinstrs)$",
      name, G_REGEX_RAW, 0);
}

#define FIELD(field) ((void *)&(field))

// One table, so that --help and the parser cannot disagree.
// NOLINTNEXTLINE(readability-function-size)
static Arguments *parse(Invocation *invocation, const char **language, int argc, char **argv) {
  PipelineConfig *config = &invocation->config;
  Context *context = &invocation->context;
  Test *test = &config->test;
  VerifierConfig *verifier = &config->verifier;
  SearchOptions *search = &config->search;
  void *llc_flags = FIELD(verifier->llc_arguments);
  // clang-format off
  const Option options[] = {
    {.kind = OPTION_HEADING, .help = "What to keep:"},
    {"match", OPTION_LIST, FIELD(test->match), "RE", "output must match RE, in place of the signature; repeatable"},
    {"no-match", OPTION_LIST, FIELD(test->no_match), "RE", "output must not match RE; repeatable"},
    {"count", OPTION_TEXT, FIELD(test->count), "RE", "with --vs: in some function, the first output must match RE more often"},
    {"function", OPTION_TEXT, FIELD(test->function), "NAME", "with --count: that function must be NAME"},
    {"debug-invariance", OPTION_FLAG, &test->debug_invariance, NULL, "the code must change when debug info is dropped"},
    {"run", OPTION_FLAG, &test->runs, NULL, "INPUT is a program that misbehaves when it is run"},
    {"check", OPTION_TEXT, FIELD(config->check), "SCRIPT", "INPUT is part of such a program; SCRIPT is as for blame"},
    {"runner", OPTION_TEXT, FIELD(test->runner), "SCRIPT", "links and runs object files (default: cc, or a cross linker and qemu)"},
    {"slow", OPTION_FLAG, &test->slow, NULL, "one pass must take most of the time"},
    {"test", OPTION_TEXT, FIELD(config->script), "SCRIPT", "keep a candidate if SCRIPT exits 0 on it"},
    {"test-arg", OPTION_LIST, FIELD(config->script_arguments), "ARG", "give SCRIPT this argument before the path; repeatable"},
    {"p", OPTION_TEXT, FIELD(invocation->typed.database), "DIR", "take INPUT's command from DIR/compile_commands.json"},

    {.kind = OPTION_HEADING, .help = "What to write:"},
    {"o", OPTION_TEXT, FIELD(invocation->output), "FILE", "the result (default: reduced.mir and reduced.ll; -: stdout)"},
    {"output", OPTION_TEXT, FIELD(invocation->output), NULL, NULL},
    {"in-place", OPTION_FLAG, &invocation->in_place, NULL, "replace INPUT with the result"},
    {"lit-test", OPTION_TEXT, FIELD(invocation->lit_test), "FILE", "a lit test that reproduces the failure"},
    {"passing-test", OPTION_TEXT, FIELD(invocation->passing_test), "FILE", "the lit test to commit: of the fix after --vs, or of what -run-pass does"},
    {"report", OPTION_TEXT, FIELD(invocation->report), "FILE.md", "a bug report, ready to paste"},
    {"stats", OPTION_TEXT, FIELD(invocation->statistics), "FILE.json", "sizes, times and counts for each pass"},
    {"quiet", OPTION_FLAG, &invocation->quiet, NULL, "print only warnings and errors"},
    {"verbose", OPTION_FLAG, &invocation->verbose, NULL, "say what is being tried, and why"},

    {.kind = OPTION_HEADING, .help = "Running tests:"},
    {"j", OPTION_COUNT, &context->jobs, "N", "run N tests at once (default: one per core)"},
    {"timeout", OPTION_SECONDS, &context->timeout, "SECONDS", "for one test; an input that takes longer is a hang, or is slow"},
    {"time-limit", OPTION_SECONDS, &context->time_limit, "SECONDS", "for the whole reduction, which then ends with its best"},
    {"memory-limit", OPTION_BYTES, &context->memory_limit, "SIZE", "heap for each process of a test, such as 2G"},
    {"repeat", OPTION_COUNT, &context->repeat, "N", "give a flaky test N runs to accept a candidate"},
    {"no-warm", OPTION_FLAG, &context->no_warm, NULL, "start llc afresh for every test"},
    {"preserve-debug-environment", OPTION_FLAG, &context->keep_debug_environment, NULL, "leave symbolised traces and core dumps on in tests"},

    {.kind = OPTION_HEADING, .help = "Verifying candidates:"},
    {"llc", OPTION_TEXT, FIELD(verifier->llc), "PATH", "the llc to use with --test or a compiler (default: $LLC, or found)"},
    {"llc-arg", OPTION_LIST, llc_flags, "FLAG", "give that llc this flag; repeatable"},
    {"mtriple", OPTION_FORWARD, llc_flags, "TRIPLE", "as for llc"},
    {"mcpu", OPTION_FORWARD, llc_flags, "CPU", "as for llc"},
    {"mattr", OPTION_FORWARD, llc_flags, "FEATURES", "as for llc; so are its other code-generation flags"},
    {"no-verify", OPTION_FLAG, &verifier->off, NULL, "accept candidates that fail the machine verifier"},
    {"abort-on-invalid-reduction", OPTION_FLAG, &search->abort_on_invalid, NULL, "stop with an error at the first invalid candidate"},
    {"print-invalid-reduction-machine-verifier-errors", OPTION_FLAG, &verifier->show_errors, NULL, "show what the verifier says of invalid candidates"},

    {.kind = OPTION_HEADING, .help = "Reducing:"},
    {"narrow", OPTION_FLAG, &config->narrow, NULL, "also reduce the command (always done for IR and reports)"},
    {"keep-names", OPTION_FLAG, &search->keep_names, NULL, "do not rename functions and globals"},
    {"strict", OPTION_FLAG, &search->strict, NULL, "refuse an input with blocks that cannot be remapped"},
    {"delta-passes", OPTION_COMMA_LIST, FIELD(search->passes), "A,B", "run only these passes"},
    {"skip-delta-passes", OPTION_COMMA_LIST, FIELD(search->skipped_passes), "A,B", "run all passes but these"},
    {"print-delta-passes", OPTION_FLAG, &invocation->list_passes, NULL, "list the passes and exit"},
    {"max-pass-iterations", OPTION_COUNT, &search->max_rounds, "N", "run the passes at most N times (default: until no change)"},
    {"starting-granularity-level", OPTION_COUNT, &search->granularity, "N", "halve each pass's items N times before its first try"},

    {"x", OPTION_TEXT, (void *)language, NULL, NULL},
    {"skip-verify-interesting-after-counting-chunks", OPTION_FLAG, NULL, NULL, NULL},
    {"color", OPTION_FLAG, NULL, NULL, NULL},
    {"march", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"target-abi", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"float-abi", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"meabi", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"code-model", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"relocation-model", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"exception-model", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"thread-model", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"frame-pointer", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"fp-contract", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"denormal-fp-math", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"basic-block-sections", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"debugger-tune", OPTION_FORWARD, llc_flags, NULL, NULL},
    {"global-isel-abort", OPTION_FORWARD, llc_flags, NULL, NULL},
  };
  // clang-format on
  const Syntax syntax = {
      .usage = usage,
      .options = options,
      .option_count = G_N_ELEMENTS(options),
      .epilogue = epilogue,
      .takes_command = true,
      .is_foreign = is_code_generation_flag,
      .foreign = &verifier->llc_arguments,
  };
  return arguments_parse(&syntax, argc, argv);
}

// These two return NULL, or what is wrong.
static const char *conflict_of_tests(const Invocation *invocation) {
  const PipelineConfig *config = &invocation->config;
  const Test *test = &config->test;
  if (config->script && config->command)
    return "give either --test or a command after --, not both";
  if (!config->script && config->script_arguments)
    return "--test-arg needs --test";
  if (config->script && (test->match || test->no_match))
    return "--match and --no-match need a command after --, not --test";
  if (test->slow && (config->script || test->count || test->debug_invariance || test->runs))
    return "--slow needs a command after --, and cannot go with --count, --debug-invariance or "
           "--run";
  if (config->script && config->narrow)
    return "--narrow needs a command after --, not --test";
  if (test->debug_invariance && (config->reference || config->script))
    return "--debug-invariance takes one command after --, and neither --vs nor --test";
  if (test->runs &&
      (config->script || test_has_patterns(test) || test->count || test->debug_invariance))
    return "--run and --check say what to keep, so they go with neither --test, --match, --count "
           "nor --debug-invariance";
  if (test->runner && !test->runs)
    return "--runner needs --run or --check";
  if (test->function && !test->count)
    return "--function says where to count, and so needs --count";
  if (test->count && !config->reference && !test->debug_invariance && !test->of_pass)
    return "--count compares two commands: give the second after --vs";
  return NULL;
}

static const char *conflict_of_outputs(const Invocation *invocation) {
  const char *input = invocation->typed.input;
  if (invocation->config.script && (invocation->lit_test || invocation->report))
    return "--lit-test and --report need a command after --, not --test";
  if (invocation->passing_test && !invocation->config.reference && !invocation->config.test.of_pass)
    return "--passing-test needs the fixed llc after --vs, or an llc command with -run-pass";
  if (invocation->passing_test && invocation->config.test.slow)
    return "--passing-test cannot check that a pass is fast; --lit-test checks that it is slow";
  if (invocation->in_place && invocation->output)
    return "give either --in-place or -o, not both";
  if (invocation->in_place && (!input || g_str_equal(input, "-")))
    return "--in-place needs a file, not standard input";
  return NULL;
}

static bool runs_a_pass_alone(const PipelineConfig *config) {
  g_autoptr(Command) command = config->command ? command_parse(config->command) : NULL;
  return command && command_find(command, "run-pass") && !config->reference &&
         !config->test.debug_invariance;
}

void invocation_parse(Invocation *invocation, int argc, char **argv) {
  PipelineConfig *config = &invocation->config;
  const char *language = "mir";
  invocation->arguments = parse(invocation, &language, argc, argv);
  if (invocation->list_passes)
    return;
  const char *mistake = typed_read(&invocation->typed, invocation->arguments);
  config->command = as_words(invocation->typed.command);
  config->reference = as_words(invocation->typed.reference);
  if (!mistake && config->check && config->test.runs)
    mistake = "give either --run or --check, not both";
  config->test.runs |= config->check != NULL;
  config->test.of_pass = invocation->passing_test && runs_a_pass_alone(config);
  if (!mistake && !g_strv_contains(WORDS("mir", "ir"), language))
    mistake = "-x needs mir or ir";
  mistake = mistake ? mistake : conflict_of_tests(invocation);
  mistake = mistake ? mistake : conflict_of_outputs(invocation);
  if (mistake)
    exit(console_usage("%s", mistake));
  config->hides_names = invocation->lit_test || invocation->passing_test || invocation->report;
  config->narrow |= config->hides_names;
}

void invocation_clear(Invocation *invocation) {
  typed_clear(&invocation->typed);
  arguments_free(invocation->arguments);
}
