// rustc is run with its own codegen units, and saves the bitcode of each at every step.
#include "base/rule.h"
#include "stages/front/compiler.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// What the user's rustc prints for these flags, with the toolchain and the target of the user's
// command. Never NULL.
static char *ask(Compilation *compilation, const char *const *flags) {
  char *const *words = compilation->words;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  // Only a nightly rustc describes its target, unless this variable is set.
  g_strv_builder_add_many(builder, "env", "RUSTC_BOOTSTRAP=1", words[0],
                          words[1] && *words[1] == '+' ? words[1] : NULL, NULL);
  for (char **word = compilation->job; word && *word; word++)
    if (g_str_has_prefix(*word, "--target=") || g_str_has_prefix(*word, "-Ctarget-"))
      g_strv_builder_add(builder, *word);
  g_auto(GStrv) rustc = g_strv_builder_end(builder);
  g_autoptr(Response) response = compilation_run(compilation, as_words(rustc), flags);
  return g_strchomp(g_strdup(response ? response->run->out->str : ""));
}

// -O is level 2 up to Rust 1.85, and level 3 since.
static char *spell_out_o(Compilation *compilation) {
  static Rule meaning = {.source = "(?m)^ +-O .*(opt-level=\\d)"};
  g_autofree char *help = ask(compilation, WORDS("--help"));
  g_autofree char *level = rule_capture(&meaning, help);
  return g_strconcat("-C", level ? level : "opt-level=3", NULL);
}

// rustc takes an option and its value in one word or two. Here those that we read are one:
// "-Ckey=value", "--emit=link". A key may be written with "_" for "-".
static GStrv join_options(Compilation *compilation) {
  g_autoptr(GStrvBuilder) joined = g_strv_builder_new();
  for (char **words = compilation->words; *words; words++) {
    g_autofree char *word = NULL;
    const char *first = *words;
    if (words[1] && g_strv_contains(WORDS("-C", "--codegen"), *words))
      word = g_strconcat("-C", *++words, NULL);
    else if (g_str_has_prefix(*words, "--codegen="))
      word = g_strconcat("-C", strchr(*words, '=') + 1, NULL);
    else if (words[1] && g_strv_contains(WORDS("--emit", "--target"), *words))
      word = g_strconcat(first, "=", *++words, NULL);
    else
      word = g_str_equal(*words, "-O") ? spell_out_o(compilation) : g_strdup(*words);
    for (char *at = word; g_str_has_prefix(word, "-C") && *at && *at != '='; at++)
      *at = (char)(*at == '_' ? '-' : *at);
    g_strv_builder_add(joined, word);
  }
  return g_strv_builder_end(joined);
}

// What follows `start` in the last of the job's words that has it; NULL if none does.
static const char *option(const Compilation *compilation, const char *start) {
  const char *value = NULL;
  for (char **word = compilation->job; *word; word++)
    if (g_str_has_prefix(*word, start))
      value = *word + strlen(start);
  return value;
}

static const char *optimisation_level(const Compilation *compilation) {
  const char *level = option(compilation, "-Copt-level=");
  return level ? level : "0";
}

// The kinds of output decide how the crate is split into units, so they stay. Nothing is linked.
static void run(Compilation *compilation, bool as_one_unit) {
  static Rule other_code = {.source = "^--emit=(?:.*,)?(?:asm|llvm-|obj|mir)"};
  g_autofree char *folder = scratch_path(compilation->folder, NULL);
  g_autofree char *cache = g_strconcat("-Cincremental=", folder, "/incremental", NULL);
  bool is_split = !as_one_unit;
  for (char **word = compilation->job; *word; word++)
    is_split &= !rule_matches(&other_code, *word);
  g_auto(GStrv) quiet = words_without(
      as_words(compilation->job), "--(?:emit|out-dir|error-format|json)=.*|-o.+|-Cincremental=.*",
      "-o|--(?:out-dir|error-format|json)");
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)quiet);
  g_strv_builder_add_many(builder, is_split ? "--emit=link" : "--emit=obj", "--out-dir", folder,
                          "-Csave-temps", "-Clinker=true", NULL);
  if (!option(compilation, "-Clto"))
    g_strv_builder_add(builder, "-Cembed-bitcode=no");
  if (as_one_unit || option(compilation, "-Cincremental="))
    g_strv_builder_add(builder, as_one_unit ? "-Ccodegen-units=1" : cache);
  g_auto(GStrv) words = g_strv_builder_end(builder);
  scratch_empty(compilation->folder);
  response_unref(compilation->outcome);
  compilation->outcome =
      compilation_run_trying(compilation, as_words(words), "-Cllvm-args=-preserve-bc-uselistorder");
}

static bool needs_one_unit(const Compilation *compilation) {
  return !compilation_failed(compilation) && compilation->config->want != WANT_FAILURE &&
         !compilation->config->match;
}

static GPtrArray *rustc_units(Compilation *compilation, HalfKind half) {
  GPtrArray *units = units_new();
  if (half == HALF_BACK_END) {
    // A program has one more unit, which only connects it to the allocator.
    units_add(units, compilation, needs_one_unit(compilation) ? "*-cgu.*.rcgu.bc" : "*.rcgu.bc",
              NULL);
    return units;
  }
  const char *level = optimisation_level(compilation);
  const char *extra = option(compilation, "-Cpasses=");
  g_autofree char *plain = g_strdelimit(
      g_strdup_printf("default<O%s>%s%s", level, extra ? "," : "", extra ? extra : ""), " ", ',');
  g_autofree char *thin = g_strdup_printf("thinlto<O%s>", level);
  g_autofree char *fat = g_strdup_printf("lto<O%s>", level);
  g_autofree char *in_two_steps = g_strdup_printf("thinlto-pre-link<O%s>,%s", level, thin);
  g_autofree char *before_fat = g_strdup_printf("lto-pre-link<O%s>", level);
  if (compilation_failed(compilation)) {
    units_add(units, compilation, "*.thin-lto-after-import.bc", WORDS(thin));
    units_add(units, compilation, "*.lto.after-restriction.bc", WORDS(fat));
  }
  units_add(units, compilation, "*.no-opt.bc", WORDS(plain, in_two_steps, before_fat));
  return units;
}

static GPtrArray *rustc_codes(Compilation *compilation) {
  return compilation_products(compilation, "*.rcgu.o");
}

// The settings of a target that are not in the IR. The command's -C option of that name overrides.
static const struct {
  const char *key;
  const char *usual; // if the target's description has no such key
  const char *flag;  // its value follows
} SETTINGS[] = {
    {"relocation-model", "pic", "-relocation-model="},
    {"code-model", NULL, "-code-model="},
    {"llvm-abiname", NULL, "-target-abi="},
    {"llvm-floatabi", NULL, "-float-abi="},
    {"features", NULL, "-mattr="},
    {"trap-unreachable", "true", "-trap-unreachable="},
    {"trap-unreachable", "true", "-no-trap-after-noreturn="},
    {"function-sections", "true", "-function-sections="},
    {"function-sections", "true", "-data-sections="},
    {"generate-arange-section", "true", "-generate-arange-section="},
    {"relax-elf-relocations", "false", "-x86-relax-relocations="},
    {"use-ctors-section", NULL, "-use-ctors="},
};

static void add_target_flags(Compilation *compilation) {
  g_autofree char *description =
      ask(compilation, WORDS("-Zunstable-options", "--print=target-spec-json"));
  g_autoptr(json_t) target = json_loads(description, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++) {
    const json_t *described = json_object_get(target, SETTINGS[i].key);
    g_autofree char *start = g_strconcat("-C", SETTINGS[i].key, "=", NULL);
    const char *value = option(compilation, start);
    if (!value && json_is_boolean(described))
      value = json_is_true(described) ? "true" : "false";
    else if (!value)
      value = described ? json_string_value(described) : SETTINGS[i].usual;
    if (value && *value && !g_str_equal(value, "default"))
      compilation_add_flag(compilation, FOR_LLC, "%s%s", SETTINGS[i].flag,
                           g_str_equal(value, "pie") ? "pic" : value);
  }
  const char *cpu = option(compilation, "-Ctarget-cpu=");
  cpu = cpu ? cpu : json_string_value(json_object_get(target, "cpu"));
  if (cpu)
    compilation_add_flag(compilation, FOR_BOTH, "-mcpu=%s", cpu);
  if (g_strcmp0(json_string_value(json_object_get(target, "tls-model")), "emulated") == 0)
    compilation_add_flag(compilation, FOR_LLC, "-emulated-tls");
  const json_t *flags = json_object_get(target, "llvm-args");
  for (size_t i = 0; i < json_array_size(flags); i++)
    compilation_add_flag(compilation, FOR_BOTH, "%s", json_string_value(json_array_get(flags, i)));
}

// rustc has its own names for features, such as "bmi1" for LLVM's "bmi". It shows LLVM's in the IR
// of an empty function.
static void add_features(Compilation *compilation) {
  static Rule attribute = {.source = "\"target-features\"=\"([^\"]*)"};
  static const char EMPTY[] = "#![no_std] #[no_mangle] pub fn f() {}";
  g_autoptr(GBytes) text = g_bytes_new_static(EMPTY, strlen(EMPTY));
  g_autofree char *path = scratch_write(compilation->folder, "empty.rs", text, NULL);
  g_autofree char *ir = ask(compilation, WORDS("--crate-type=lib", "--emit=llvm-ir=-", path));
  g_autofree char *list = rule_capture(&attribute, ir);
  g_auto(GStrv) features = g_strsplit(list ? list : "", ",", 0);
  for (char **feature = features; *feature; feature++)
    compilation_add_flag(compilation, FOR_BOTH, "-mattr=%s", *feature);
}

static void add_flags(Compilation *compilation) {
  const char *level = optimisation_level(compilation);
  compilation_add_flag(compilation, FOR_LLC, "-O%c", g_ascii_isdigit(*level) ? *level : '2');
  compilation_add_flag(compilation, FOR_LLC, "-filetype=obj");
  if (*level != '3')
    compilation_add_flag(compilation, FOR_OPT, "-vectorize-slp=false");
  if (*level != '2' && *level != '3')
    compilation_add_flag(compilation, FOR_OPT, "-vectorize-loops=false");
  if (!g_ascii_isdigit(*level))
    compilation_add_flag(compilation, FOR_OPT, "-disable-loop-unrolling");
  if (*level != '0' && *level != '1')
    compilation_add_flag(compilation, FOR_OPT, "-enable-merge-functions");
  add_target_flags(compilation);
  if (option(compilation, "-Ctarget-feature="))
    add_features(compilation);
  for (char **word = compilation->job; *word; word++) {
    bool is_for_llvm = g_str_has_prefix(*word, "-Cllvm-args=");
    g_auto(GStrv) flags = g_strsplit(is_for_llvm ? strchr(*word, '=') + 1 : "", " ", 0);
    for (char **flag = flags; *flag; flag++)
      if (**flag)
        compilation_add_flag(compilation, FOR_BOTH, "%s", *flag);
  }
}

// rustup's llvm-tools are built from the very same source. Else any of that release will do.
void find_rustc_tools(Compilation *compilation) {
  static Rule host_line = {.source = "(?m)^host: (\\S+)"};
  static Rule release_line = {.source = "(?m)^LLVM version: (\\d+)"};
  g_autofree char *version = ask(compilation, WORDS("-vV"));
  g_autofree char *root = ask(compilation, WORDS("--print=sysroot"));
  g_autofree char *host = rule_capture(&host_line, version);
  g_autofree char *release = rule_capture(&release_line, version);
  g_autofree char *own = g_build_filename(root, "lib/rustlib", host ? host : "", "bin/llc", NULL);
  g_autofree char *packaged = g_strconcat("llc-", release, NULL);
  compilation_find_tools(compilation, g_file_test(own, G_FILE_TEST_IS_EXECUTABLE) ? own : packaged);
}

// The shared standard library also connects a program to its allocator.
static GStrv list_link_words(Compilation *compilation) {
  g_autofree char *path = ask(compilation, WORDS("--print=target-libdir"));
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));)
    if (g_pattern_match_simple("libstd-*.so", name)) {
      g_autofree char *library = g_build_filename(path, name, NULL);
      g_autofree char *search = g_strconcat("-Wl,-rpath,", path, NULL);
      return words_join(WORDS(library, search), NULL);
    }
  return NULL;
}

void start_rustc(Compilation *compilation) {
  static const Compiler RUSTC = {rustc_units, rustc_codes, "obj"};
  compilation->compiler = &RUSTC;
  compilation->job = join_options(compilation);
  run(compilation, false);
  g_autoptr(GPtrArray) units = compilation_products(compilation, "*-cgu.*.no-opt.bc");
  if (!compilation->error && needs_one_unit(compilation) && units->len != 1) {
    note(compilation->notes, NOTE_INFO,
         "only one codegen unit can be compared, so rustc is run with -Ccodegen-units=1");
    run(compilation, true);
  }
  find_rustc_tools(compilation);
  add_flags(compilation);
  if (compilation->config->want == WANT_BOTH_HALVES)
    compilation->link_words = list_link_words(compilation);
}
