#include "pipeline/cc1.h"

#include "base/error.h"
#include "exec/command.h"

enum { SHOWN_LINES = 10 };

bool is_clang_name(const char *program) {
  return g_regex_match_simple("(^|-|amd)clang(\\+\\+|-cl)?(-[0-9.]+)?$", basename(program),
                              G_REGEX_RAW, 0);
}

// `clang -###` and the crash script both quote as a shell does. Nothing is ever expanded.
static GStrv first_cc1_line(const char *text) {
  g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) words = NULL;
    int count = 0;
    if (g_shell_parse_argv(*line, &count, &words, NULL) && count > 2 &&
        g_str_equal(words[1], "-cc1"))
      return g_steal_pointer(&words);
  }
  return NULL;
}

static void replace_word(char **word, char *replacement) {
  g_free(*word);
  *word = replacement;
}

static GStrv from_script(Probe *probe) {
  const ReduceConfig *config = probe->config;
  size_t size = 0;
  const char *data = g_bytes_get_data(config->input, &size);
  g_autofree char *text = g_strndup(data, size);
  g_auto(GStrv) cc1 = first_cc1_line(text);
  if (!cc1 || !is_clang_name(cc1[0])) {
    fail(&probe->error, ERROR_INPUT, "%s has no `clang -cc1` command", config->name);
    return NULL;
  }
  const char *const *command = config->test.command;
  if (command && (command[1] || !is_clang_name(command[0]))) {
    fail(&probe->error, ERROR_USAGE,
         "a crash script has its own flags: after --, name only the clang to run");
    return NULL;
  }
  if (command)
    replace_word(&cc1[0], g_strdup(command[0]));

  // clang writes the script beside the preprocessed source, and names that without its folder.
  char **source = &cc1[g_strv_length(cc1) - 1];
  g_autofree char *folder = g_path_get_dirname(config->name);
  if (!g_path_is_absolute(*source))
    replace_word(source, g_build_filename(folder, *source, NULL));
  if (g_file_test(*source, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&cc1);
  fail(&probe->error, ERROR_INPUT, "%s needs its source file %s", config->name, *source);
  return NULL;
}

// The source is compiled where it is, because of what it includes.
static GStrv from_driver(Probe *probe) {
  const ReduceConfig *config = probe->config;
  if (!g_file_test(config->name, G_FILE_TEST_IS_REGULAR)) {
    fail(&probe->error, ERROR_USAGE, "clang needs its input as a file, not %s", config->name);
    return NULL;
  }
  g_autofree char *path = g_strconcat(config->name[0] == '-' ? "./" : "", config->name, NULL);
  g_auto(GStrv) command = command_with_input(config->test.command, path);
  if (g_strcmp0(command[1], "-cc1") == 0)
    return g_steal_pointer(&command);

  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)command);
  g_strv_builder_add(builder, "-###");
  g_auto(GStrv) dry_run = g_strv_builder_end(builder);
  g_autoptr(Run) run = probe_run_words(probe, (const char *const *)dry_run);
  GStrv cc1 = run ? first_cc1_line(run->err->str) : NULL;
  if (run && !cc1) {
    g_autofree char *tail = run_output_tail(run, SHOWN_LINES);
    fail(&probe->error, ERROR_USAGE, "%s would not compile %s:\n%s", command[0], config->name,
         tail);
  }
  return cc1;
}

GStrv cc1_find(Probe *probe) {
  bool is_script = input_kind(probe->config->input) == INPUT_CRASH_SCRIPT;
  return is_script ? from_script(probe) : from_driver(probe);
}

GStrv cc1_redirect(const char *const *cc1, const char *output, bool emit_ir) {
  static const char *const files[] = {"-o",
                                      "-dependency-file",
                                      "-split-dwarf-output",
                                      "-opt-record-file",
                                      "-stack-usage-file",
                                      "-serialize-diagnostic-file",
                                      NULL};
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  for (const char *const *word = cc1; *word; word++) {
    bool is_action = g_str_equal(*word, "-emit-obj") || g_str_equal(*word, "-S");
    if (g_strv_contains(files, *word) && word[1])
      word++;
    else if (!emit_ir || !is_action)
      g_strv_builder_add(words, *word);
  }
  g_strv_builder_add_many(words, "-o", output, emit_ir ? "-emit-llvm" : NULL, NULL);
  return g_strv_builder_end(words);
}

// What is not here reaches llc as an attribute or a flag of the module. A `cc1` that ends in "="
// or " " has a value, which follows `llc`.
static const struct {
  const char *cc1;
  const char *llc;
} translations[] = {
    {"-triple ", "-mtriple="},
    {"-target-cpu ", "-mcpu="},
    {"-target-feature ", "-mattr="},
    {"-target-abi ", "-target-abi="},
    {"-mrelocation-model ", "-relocation-model="},
    {"-mfloat-abi ", "-float-abi="},
    {"-meabi ", "-meabi="},
    {"-mthread-model ", "-thread-model="},
    {"-mllvm ", ""},
    {"-mcmodel=", "-code-model="},
    {"-exception-model=", "-exception-model="},
    {"-debugger-tuning=", "-debugger-tune="},
    {"-fbasic-block-sections=", "-basic-block-sections="},
    {"-ffp-contract=fast", "-fp-contract=fast"},
    {"-ffunction-sections", "-function-sections"},
    {"-fdata-sections", "-data-sections"},
    {"-femulated-tls", "-emulated-tls"},
    {"-fsplit-machine-functions", "-split-machine-functions"},
    {"-no-integrated-as", "-no-integrated-as"},
    {"-emit-obj", "-filetype=obj"},
};

static char optimisation_level(const char *const *cc1) {
  char level = '0';
  for (; *cc1; cc1++) {
    if (!g_regex_match_simple("^-O([0-9szg]|fast)?$", *cc1, G_REGEX_RAW, 0))
      continue;
    char letter = (*cc1)[2];
    if (letter == 's' || letter == 'z')
      level = '2';
    else if (letter == 'g' || !letter)
      level = '1';
    else
      level = MIN(letter, '3');
  }
  return level;
}

// Returns how many words it took after `word`.
static size_t translate(const char *const *word, GPtrArray *flags) {
  g_autofree char *spaced = g_strconcat(*word, " ", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(translations); i++) {
    const char *cc1 = translations[i].cc1;
    if (g_str_equal(cc1, spaced) && word[1]) {
      flags_add(flags, "%s%s", translations[i].llc, word[1]);
      return 1;
    }
    if (g_str_equal(cc1, *word) || (g_str_has_suffix(cc1, "=") && g_str_has_prefix(*word, cc1)))
      flags_add(flags, "%s%s", translations[i].llc, *word + strlen(cc1));
  }
  return 0;
}

void cc1_to_llc_flags(const char *const *cc1, GPtrArray *flags) {
  flags_add(flags, "-O%c", optimisation_level(cc1));
  for (const char *const *word = cc1; *word; word++)
    word += translate(word, flags);
}
