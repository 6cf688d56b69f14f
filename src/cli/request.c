#include "cli/request.h"

#include "base/files.h"
#include "cli/console.h"

#include <stdlib.h>

static const char usage[] =
    "Usage: mir-reduce [OPTIONS] INPUT -- llc ARGS...     keep the failure that llc shows\n"
    "  or:  mir-reduce [OPTIONS] INPUT -- clang ARGS...   the same, from a source file\n"
    "  or:  mir-reduce [OPTIONS] INPUT --test=SCRIPT      keep what SCRIPT accepts\n"
    "  or:  mir-reduce [OPTIONS] CRASH.sh                 start from clang's crash script\n"
    "  or:  mir-reduce clone|check|regions|triage ...     each has its own --help\n"
    "\n"
    "Reduce LLVM Machine IR. INPUT is MIR or, with a command, also IR or bitcode; - is\n"
    "standard input. The candidate's path replaces @@ in the command, or else is appended.";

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

// The options that only steer parsing.
typedef struct {
  const char *script;
  const char *language;
} Choices;

#define TARGET(field) ((void *)&(field))

// One table, so that --help and the parser cannot disagree.
// NOLINTNEXTLINE(readability-function-size)
static Arguments *parse(Request *request, MirReduce *reducer, Choices *choices, int argc,
                        char **argv) {
  ReduceConfig *config = &reducer->config;
  OracleConfig *test = &config->test;
  void *llc_flags = TARGET(test->llc_arguments);
  // clang-format off
  const Option options[] = {
    {.kind = OPTION_HEADING, .help = "What to keep:"},
    {"match", OPTION_LIST, TARGET(test->match), "RE", "output must match RE, in place of the signature; repeatable"},
    {"no-match", OPTION_LIST, TARGET(test->no_match), "RE", "output must not match RE; repeatable"},
    {"test", OPTION_TEXT, TARGET(choices->script), "SCRIPT", "keep a candidate if SCRIPT exits 0 on it"},
    {"test-arg", OPTION_LIST, TARGET(test->script_arguments), "ARG", "give SCRIPT this argument before the path; repeatable"},

    {.kind = OPTION_HEADING, .help = "What to write:"},
    {"o", OPTION_TEXT, TARGET(request->output), "FILE", "the result (default: reduced.mir; -: standard output)"},
    {"output", OPTION_TEXT, TARGET(request->output), NULL, NULL},
    {"in-place", OPTION_FLAG, &request->in_place, NULL, "replace INPUT with the result"},
    {"lit-test", OPTION_TEXT, TARGET(request->lit_test), "FILE", "a lit test that reproduces the failure"},
    {"report", OPTION_TEXT, TARGET(request->report), "FILE.md", "a bug report, ready to paste"},
    {"stats", OPTION_TEXT, TARGET(request->statistics), "FILE.json", "sizes, times and counts for each pass"},
    {"quiet", OPTION_FLAG, &request->quiet, NULL, "print only warnings and errors"},
    {"verbose", OPTION_FLAG, &request->verbose, NULL, "say what is being tried, and why"},

    {.kind = OPTION_HEADING, .help = "Running tests:"},
    {"j", OPTION_COUNT, &test->jobs, "N", "run N tests at once (default: one per core)"},
    {"timeout", OPTION_SECONDS, &test->timeout, "SECONDS", "for one test; an input that takes longer is a hang"},
    {"time-limit", OPTION_SECONDS, &config->time_limit, "SECONDS", "for the whole reduction, which then ends with its best"},
    {"memory-limit", OPTION_BYTES, &test->memory_limit, "SIZE", "heap for each process of a test, such as 2G"},
    {"repeat", OPTION_COUNT, &test->repeat, "N", "give a flaky test N runs to accept a candidate"},
    {"no-warm", OPTION_FLAG, &test->no_warm, NULL, "start llc afresh for every test"},
    {"preserve-debug-environment", OPTION_FLAG, &test->keep_debug_environment, NULL, "leave symbolised traces and core dumps on in tests"},

    {.kind = OPTION_HEADING, .help = "Verifying candidates:"},
    {"llc", OPTION_TEXT, TARGET(test->llc), "PATH", "the llc to use with --test or clang (default: $LLC, or found)"},
    {"llc-arg", OPTION_LIST, llc_flags, "FLAG", "give that llc this flag; repeatable"},
    {"mtriple", OPTION_FORWARD, llc_flags, "TRIPLE", "as for llc"},
    {"mcpu", OPTION_FORWARD, llc_flags, "CPU", "as for llc"},
    {"mattr", OPTION_FORWARD, llc_flags, "FEATURES", "as for llc; so are its other code-generation flags"},
    {"no-verify", OPTION_FLAG, &test->no_verify, NULL, "accept candidates that fail the machine verifier"},
    {"abort-on-invalid-reduction", OPTION_FLAG, &config->abort_on_invalid, NULL, "stop with an error at the first invalid candidate"},
    {"print-invalid-reduction-machine-verifier-errors", OPTION_FLAG, &test->show_verifier_errors, NULL, "show what the verifier says of invalid candidates"},

    {.kind = OPTION_HEADING, .help = "Reducing:"},
    {"narrow", OPTION_FLAG, &reducer->narrow, NULL, "also reduce the command (always done for IR and reports)"},
    {"keep-names", OPTION_FLAG, &config->keep_names, NULL, "do not rename functions and globals"},
    {"strict", OPTION_FLAG, &config->strict, NULL, "refuse an input with blocks that cannot be remapped"},
    {"delta-passes", OPTION_COMMA_LIST, TARGET(config->passes), "A,B", "run only these passes"},
    {"skip-delta-passes", OPTION_COMMA_LIST, TARGET(config->skipped_passes), "A,B", "run all passes but these"},
    {"print-delta-passes", OPTION_FLAG, &request->list_passes, NULL, "list the passes and exit"},
    {"max-pass-iterations", OPTION_COUNT, &config->max_rounds, "N", "run the passes at most N times (default: until no change)"},
    {"starting-granularity-level", OPTION_COUNT, &config->granularity, "N", "halve each pass's targets N times before its first try"},

    {"x", OPTION_TEXT, TARGET(choices->language), NULL, NULL},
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
      .foreign = &test->llc_arguments,
  };
  return arguments_parse(&syntax, argc, argv);
}

// Returns NULL, or what is wrong.
static const char *find_conflict(const Request *request, const OracleConfig *test,
                                 const Choices *choices, const Arguments *arguments) {
  const char *language = choices->language;
  if (arguments->operand_count == 0)
    return "no input file";
  if (arguments->operand_count > 1)
    return "more than one input file; the command to run goes after --";
  if (language && !g_str_equal(language, "mir") && !g_str_equal(language, "ir"))
    return "-x needs mir or ir";
  if (choices->script && arguments->command)
    return "give either --test or a command after --, not both";
  if (!choices->script && test->script_arguments)
    return "--test-arg needs --test";
  if (choices->script && (test->match || test->no_match))
    return "--match and --no-match need a command after --, not --test";
  if (choices->script && (request->lit_test || request->report))
    return "--lit-test and --report need a command after --, not --test";
  if (request->in_place && request->output)
    return "give either --in-place or -o, not both";
  if (request->in_place && g_str_equal(arguments->operands[0], "-"))
    return "--in-place needs a file, not standard input";
  return NULL;
}

// People paste the command that crashed, input and all; it would then never see a candidate.
static void set_command(MirReduce *reducer, const char *const *command, const char *input) {
  g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(0, NULL, true);
  for (size_t i = 0; command[i]; i++) {
    bool is_input = i > 0 && !g_str_equal(command[i - 1], "-o") && file_is_same(command[i], input);
    g_ptr_array_add(words, (void *)(is_input ? "@@" : command[i]));
  }
  mir_reduce_set_command(reducer, (const char *const *)words->pdata);
}

Arguments *request_parse(Request *request, MirReduce *reducer, int argc, char **argv) {
  const OracleConfig *test = &reducer->config.test;
  Choices choices = {0};
  Arguments *arguments = parse(request, reducer, &choices, argc, argv);
  if (request->list_passes)
    return arguments;
  const char *conflict = find_conflict(request, test, &choices, arguments);
  if (conflict)
    exit(console_usage("%s", conflict));
  if (choices.script && reducer->narrow)
    exit(console_usage("--narrow needs a command after --, not --test"));

  request->input = arguments->operands[0];
  if (!request->output)
    request->output = request->in_place ? request->input : "reduced.mir";
  reducer->narrow |= request->lit_test || request->report;
  if (choices.script)
    mir_reduce_set_script(reducer, choices.script, test->script_arguments);
  else if (arguments->command)
    set_command(reducer, arguments->command, request->input);
  return arguments;
}
