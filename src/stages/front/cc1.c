#include "stages/front/cc1.h"

#include "base/rule.h"

const char *cc1_value(const char *const *cc1, const char *flag) {
  const char *value = NULL;
  for (; *cc1; cc1++)
    if (g_str_equal(*cc1, flag))
      value = cc1[1];
  return value;
}

bool cc1_has_thin_index(const char *const *cc1) {
  for (; *cc1; cc1++)
    if (g_str_has_prefix(*cc1, "-fthinlto-index="))
      return true;
  return false;
}

GStrv cc1_redirect(const char *const *cc1, const char *output, const char *const *action) {
  g_auto(GStrv) rest = words_without(cc1, "-emit-(?:obj|llvm|llvm-bc)|-S", "-o");
  g_auto(GStrv) words = words_join(as_words(rest), action);
  return words_join(as_words(words), WORDS("-o", output));
}

// What is not here reaches opt and llc as an attribute or a flag of the module. Each expression is
// matched with a word, or with a word, a space and the next. The first row that fits counts.
// `make bench-flags` finds the rows that are missing.
static struct {
  FlagUse use;
  Rule cc1;
  const char *flags; // with spaces between them; empty: the tool needs none
} TRANSLATIONS[] = {
#define ROW(use, cc1, flag)                                                                        \
  { use, {.source = "(?s)^" cc1 "$"}, flag }
    ROW(FOR_BOTH, "-triple (.*)", "-mtriple=\\1"),
    ROW(FOR_BOTH, "-target-cpu (.*)", "-mcpu=\\1"),
    ROW(FOR_BOTH, "-target-feature (.*)", "-mattr=\\1"),
    ROW(FOR_BOTH, "-target-abi (.*)", "-target-abi=\\1"),
    ROW(FOR_BOTH, "-mrelocation-model (.*)", "-relocation-model=\\1"),
    ROW(FOR_BOTH, "-mfloat-abi softfp", "-float-abi=soft"),
    ROW(FOR_BOTH, "-mfloat-abi (.*)", "-float-abi=\\1"),
    ROW(FOR_LLC, "-meabi (.*)", "-meabi=\\1"),
    ROW(FOR_LLC, "-mthread-model (.*)", "-thread-model=\\1"),
    ROW(FOR_BOTH, "-mllvm (.*)", "\\1"),
    ROW(FOR_BOTH, "-mcmodel=default", ""),
    ROW(FOR_BOTH, "-mcmodel=(.*)", "-code-model=\\1"),
    ROW(FOR_LLC, "-mlarge-data-threshold=(.*)", "-large-data-threshold=\\1"),
    ROW(FOR_LLC, "-mtls-size=(.*)", "-tls-size=\\1"),
    ROW(FOR_LLC, "-exception-model=seh", "-exception-model=wineh"),
    ROW(FOR_LLC, "-exception-model=none", ""),
    ROW(FOR_LLC, "-exception-model=(.*)", "-exception-model=\\1"),
    ROW(FOR_LLC, "-debugger-tuning=(.*)", "-debugger-tune=\\1"),
    ROW(FOR_LLC, "-fbasic-block-sections=(?:list=)?(.*)", "-basic-block-sections=\\1"),
    ROW(FOR_LLC,
        "-f(function-sections|data-sections|emulated-tls|split-machine-functions|addrsig"
        "|basic-block-address-map|unique-basic-block-section-names|stack-size-section"
        "|separate-named-sections)",
        "-\\1"),
    ROW(FOR_LLC, "-fforce-dwarf-frame", "-force-dwarf-frame-section"),
    ROW(FOR_LLC, "-fno-unique-section-names", "-unique-section-names=false"),
    ROW(FOR_LLC, "-fno-use-init-array", "-use-ctors"),
    ROW(FOR_LLC, "-fbinutils-version=(.*)", "-binutils-version=\\1"),
    ROW(FOR_LLC, "-enable-tlsdesc", "-enable-tlsdesc"),
    ROW(FOR_LLC, "-mabi=vec-extabi", "-vec-extabi"),
    ROW(FOR_LLC, "-gdwarf64", "-dwarf64"),
    ROW(FOR_LLC, "-gstrict-dwarf", "-strict-dwarf"),
    ROW(FOR_LLC, "-split-dwarf-file (.*)", "-split-dwarf-file=\\1"),
    ROW(FOR_LLC, "-mrelax-all", "-mc-relax-all"),
    ROW(FOR_LLC, "-no-integrated-as", "-no-integrated-as"),
    ROW(FOR_LLC, "-emit-obj", "-filetype=obj"),
    ROW(FOR_LLC, "-falign-loops=(.*)", "-align-loops=\\1"),
    ROW(FOR_LLC, "-fno-zero-initialized-in-bss", "-nozero-initialized-in-bss"),
    ROW(FOR_LLC, "-ffp-contract=fast", "-fp-contract=fast"),
    ROW(FOR_OPT, "-fpass-plugin=(.*)", "-load-pass-plugin=\\1"),
    ROW(FOR_OPT, "-fno-unroll-loops", "-disable-loop-unrolling"),
    ROW(FOR_OPT, "-fprofile-instrument=llvm",
        "-pgo-kind=pgo-instr-gen-pipeline -profile-file=default_%m.profraw"),
    ROW(FOR_OPT, "-fprofile-instrument-use-path=(.*)", "-pgo-test-profile-file=\\1"),
    ROW(FOR_BOTH, "-fveclib=SLEEF", "-vector-library=sleefgnuabi"),
    ROW(FOR_BOTH, "-fveclib=(libmvec)", "-vector-library=\\U\\1"),
    ROW(FOR_BOTH, "-fveclib=(.*)", "-vector-library=\\1"),
#undef ROW
};

// '0' to '3', 's' or 'z'.
static char optimisation_level(const char *const *cc1) {
  static Rule flag = {.source = "^-O(?:[0-9szg]|fast)?$"};
  char level = '0';
  for (; *cc1; cc1++) {
    if (!rule_matches(&flag, *cc1))
      continue;
    char letter = (*cc1)[2];
    if (letter == 'g' || !letter)
      level = '1';
    else if (strchr("012sz", letter))
      level = letter;
    else
      level = '3';
  }
  return level;
}

static bool translate(const char *text, Compilation *compilation) {
  for (size_t i = 0; i < G_N_ELEMENTS(TRANSLATIONS); i++)
    if (rule_matches(&TRANSLATIONS[i].cc1, text)) {
      g_auto(GStrv) patterns = g_strsplit(TRANSLATIONS[i].flags, " ", 0);
      for (char **pattern = patterns; *pattern; pattern++) {
        g_autofree char *flag = rule_replace(&TRANSLATIONS[i].cc1, text, *pattern);
        compilation_add_flag(compilation, TRANSLATIONS[i].use, "%s", flag);
      }
      return true;
    }
  return false;
}

// In optimised code with full debug info, clang does so on these targets with no flag to show it.
static bool describes_call_sites(const char *const *cc1) {
  static Rule target = {.source = "^(?:i.86|x86_64|aarch64|arm|mips|riscv)"};
  const char *triple = cc1_value(cc1, "-triple");
  for (; *cc1; cc1++)
    if (g_str_has_prefix(*cc1, "-debug-info-kind=") && !strstr(*cc1, "=line-"))
      return triple && rule_matches(&target, triple);
  return false;
}

void cc1_add_flags(const char *const *cc1, Compilation *compilation) {
  char level = optimisation_level(cc1);
  compilation_add_flag(compilation, FOR_LLC, "-O%c", g_ascii_isdigit(level) ? level : '2');
  for (const char *const *word = cc1; *word; word++) {
    g_autofree char *pair = word[1] ? g_strjoin(" ", word[0], word[1], NULL) : NULL;
    if (!translate(*word, compilation) && pair && translate(pair, compilation))
      word++;
  }
  if (level != '0' && describes_call_sites(cc1))
    compilation_add_flag(compilation, FOR_LLC, "-emit-call-site-info");
  // These are on in opt, and off in clang, until a flag says otherwise.
  for (const char *const *flag = WORDS("-vectorize-loops", "-vectorize-slp"); *flag; flag++)
    if (!g_strv_contains(cc1, *flag))
      compilation_add_flag(compilation, FOR_OPT, "%s=false", *flag);
}

char *cc1_usual_pipeline(const char *const *cc1) {
  const char *kind = "default";
  if (cc1_has_thin_index(cc1))
    kind = "thinlto";
  else if (g_strv_contains(cc1, "-flto=thin"))
    kind = "thinlto-pre-link";
  else if (g_strv_contains(cc1, "-flto=full") || g_strv_contains(cc1, "-flto"))
    kind = "lto-pre-link";
  static const char *const SANITIZERS[][2] = {{"memory", "msan"},
                                              {"thread", "tsan-module,function(tsan)"},
                                              {"address", "asan"},
                                              {"hwaddress", "hwasan"}};
  GString *pipeline = g_string_new(NULL);
  g_string_printf(pipeline, "%s<O%c>", kind, optimisation_level(cc1));
  for (; *cc1; cc1++) {
    g_auto(GStrv) names =
        g_strsplit_set(g_str_has_prefix(*cc1, "-fsanitize=") ? *cc1 : "", "=,", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(SANITIZERS); i++)
      if (g_strv_contains(as_words(names), SANITIZERS[i][0]))
        g_string_append_printf(pipeline, ",%s", SANITIZERS[i][1]);
  }
  return g_string_free(pipeline, false);
}

// Without the source, and without the flags that only say how to read it or that name folders.
static GStrv without_source(const Compilation *compilation) {
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  const char *source = compilation->config->name;
  for (char **word = compilation->cc1 + 2; *word; word++)
    if (**word == '-' || g_str_equal(word[-1], "-main-file-name") ||
        (g_strcmp0(*word, source) != 0 && !g_str_equal(word[-2], "-x")))
      g_strv_builder_add(kept, *word);
  g_auto(GStrv) words = g_strv_builder_end(kept);
  return words_without(
      as_words(words),
      "-[IDUF].+|-std=.*|-f[-a-z]*(?:-dir|-map|-path)=.*|-object-file-name=.*|-sys-header-deps|-MP"
      "|-disable-llvm-verifier|--show-includes|-fthinlto-index=.*|-fmessage-length=.*",
      "-[IDUFx]|-i(?:nclude|macros|quote|sys|dirafter|nternal)[-a-z]*|-MT|-dependency-file"
      "|-resource-dir|-dumpdir"
      "|-main-file-name|-dwarf-debug-flags|-record-command-line|-triple|-o");
}

// An argument with no name is never dropped from a command.
static void add_fixed(Command *command, const char *first, const char *second) {
  for (const char *const *word = WORDS(first, second); *word; word++)
    g_array_append_vals(command->arguments, &(Argument){.words = {g_intern_string(*word)}}, 1);
}

// Each flag is paired with its value, so that the two can be dropped together.
static void add_flags(Command *command, const char *const *words) {
  for (; *words; words++) {
    bool is_pair =
        words[1] && !strchr(*words, '=') &&
        (*words[1] != '-' || g_strv_contains(WORDS("-mllvm", "-target-feature"), *words));
    command_add_words(command, WORDS(*words));
    Argument *flag = &g_array_index(command->arguments, Argument, command->arguments->len - 1);
    if (is_pair)
      flag->value = flag->words[1] = g_intern_string(*++words);
  }
}

Command *cc1_on_ir(const Compilation *compilation, HalfKind half, GBytes *ir, bool prints) {
  static Rule triple_line = {.source = "(?m)^target triple = \"(.*)\""};
  Command *command = command_verbatim(WORDS(compilation->cc1[0]));
  command->kind = COMMAND_PROGRAM;
  g_autofree char *triple = rule_capture(&triple_line, g_bytes_get_data(ir, NULL));
  add_fixed(command, "-cc1", NULL);
  if (triple)
    add_fixed(command, "-triple", triple);
  add_fixed(command, "-x", "ir");
  bool is_object = !prints && g_strv_contains(as_words(compilation->cc1), "-emit-obj");
  if (half == HALF_OPTIMISER)
    add_fixed(command, "-emit-llvm", NULL);
  else
    add_fixed(command, is_object ? "-emit-obj" : "-S", "-disable-llvm-passes");
  g_auto(GStrv) flags = without_source(compilation);
  g_auto(GStrv) words = cc1_redirect(as_words(flags), prints ? "-" : "/dev/null", NULL);
  add_flags(command, as_words(words));
  return command;
}
