#include "stages/front/front.h"

#include "stages/front/candidates.h"
#include "stages/front/halves.h"
#include "stages/front/line.h"

bool front_is_compiler(const char *const *words) {
  return line_tool(words) != TOOL_OTHER;
}

void translation_free(Translation *translation) {
  if (!translation)
    return;
  half_clear(&translation->optimiser);
  half_clear(&translation->back_end);
  g_free(translation->warning);
  g_bytes_unref(translation->own_ir);
  g_strfreev(translation->link_words);
  scratch_free(translation->folder);
  g_free(translation);
}

static void compilation_clear(Compilation *compilation) {
  g_clear_error(&compilation->error);
  scratch_free(compilation->folder);
  g_strfreev(compilation->launcher);
  g_strfreev(compilation->words);
  g_free(compilation->name);
  g_strfreev(compilation->job);
  response_unref(compilation->outcome);
  for (HalfKind half = HALF_OPTIMISER; half <= HALF_BACK_END; half++) {
    g_ptr_array_unref(compilation->flags[half]);
    g_free(compilation->tools[half]);
  }
  g_strfreev(compilation->cc1);
  g_strfreev(compilation->link_words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compilation, compilation_clear)

// The words after the program's, with the content of its response files in place of their names.
static GStrv expand_arguments(const char *const *words) {
  g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
  for (const char *const *word = words + line_program(words) + 1; *word; word++) {
    g_autofree char *path = **word == '@' ? line_path(words, *word + 1) : NULL;
    g_autofree char *response_file = path ? g_strconcat("@", path, NULL) : NULL;
    g_auto(GStrv) expanded = words_expand(WORDS(response_file));
    bool was_read = path && g_strcmp0(expanded[0], response_file) != 0;
    g_strv_builder_addv(arguments, (const char **)(was_read ? as_words(expanded) : WORDS(*word)));
  }
  return g_strv_builder_end(arguments);
}

static bool reads_standard_input(const char *const *words) {
  g_auto(GStrv) rest = words_without(words, NULL, "-o|-MF|-dependency-file|-main-file-name");
  return g_strv_contains(as_words(rest), "-");
}

// The source is compiled where it is, because of what it includes.
static void split_words(Compilation *compilation) {
  const FrontConfig *config = compilation->config;
  bool is_source = config->name && input_kind(config->input) != INPUT_CRASH_SCRIPT;
  compilation->name = g_strdup(config->words[line_program(config->words)]);
  if (is_source && !g_file_test(config->name, G_FILE_TEST_IS_REGULAR))
    refuse(compilation, ERROR_USAGE, "%s needs its input as a file, not %s", compilation->name,
           config->name);
  g_autofree char *program = line_program_path(config->words);
  g_autofree char *source = is_source ? line_name(config->words, config->name) : NULL;
  g_auto(GStrv) arguments = expand_arguments(config->words);
  g_auto(GStrv) words = words_join(WORDS(program), as_words(arguments));
  if (reads_standard_input(as_words(words)))
    refuse(compilation, ERROR_USAGE, "%s needs its input as a file: name that in place of `-`",
           compilation->name);
  // A response file may have named the source already.
  bool lacks_source = source && !g_strv_contains(as_words(words), source);
  compilation->words =
      lacks_source ? words_with_input(as_words(words), source) : g_steal_pointer(&words);
  compilation->launcher = line_launcher(config->words);
}

static void start(Compilation *compilation) {
  const FrontConfig *config = compilation->config;
  if (compilation->error)
    return;
  Tool tool = config->words ? line_tool(config->words) : TOOL_CLANG;
  if (tool == TOOL_CLANG)
    start_clang(compilation);
  else if (tool == TOOL_RUSTC)
    start_rustc(compilation);
  else
    start_link(compilation, as_words(compilation->words));
}

static Compilation compilation_of(Runner *runner, const FrontConfig *config) {
  Compilation compilation = {
      .runner = runner,
      .notes = &runner_context(runner)->notes,
      .config = config,
      .flags = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)}};
  compilation.folder = scratch_new(&compilation.error);
  if (config->words)
    split_words(&compilation);
  return compilation;
}

// Hands over the compilation's error, if it has one.
static bool went_well(Compilation *compilation, GError **error) {
  if (!compilation->error)
    return true;
  g_propagate_error(error, g_steal_pointer(&compilation->error));
  return false;
}

Translation *front_translate(Runner *runner, const FrontConfig *config, GError **error) {
  g_auto(Compilation) compilation = compilation_of(runner, config);
  g_autoptr(Translation) translation = g_new0(Translation, 1);
  runner_enter(runner, "running the compiler");
  start(&compilation);
  if (!compilation.error && compilation_failed(&compilation))
    find_failing_half(&compilation, translation);
  else if (!compilation.error && config->want != WANT_FAILURE)
    find_same_code(&compilation, translation);
  else
    refuse(&compilation, ERROR_NOT_INTERESTING, "%s is not interesting: %s %s it without error",
           config->name ? config->name : "the input", compilation.name,
           compilation.links ? "links" : "compiles");
  if (!went_well(&compilation, error))
    return NULL;
  translation->is_link = compilation.links;
  translation->link_words = g_steal_pointer(&compilation.link_words);
  translation->folder = g_steal_pointer(&compilation.folder);
  return g_steal_pointer(&translation);
}

Response *front_run(Runner *runner, const FrontConfig *config, GError **error) {
  g_auto(Compilation) compilation = compilation_of(runner, config);
  start(&compilation);
  return went_well(&compilation, error) ? g_steal_pointer(&compilation.outcome) : NULL;
}

char *front_tool(Runner *runner, const char *const *words, const char *tool) {
  FrontConfig config = {.words = words};
  g_auto(Compilation) compilation = compilation_of(runner, &config);
  if (line_tool(words) == TOOL_RUSTC)
    find_rustc_tools(&compilation);
  else
    compilation_find_tools(&compilation, compilation.words[0]);
  return g_strdup(compilation.tools[g_str_equal(tool, "opt") ? HALF_OPTIMISER : HALF_BACK_END]);
}

GStrv front_script_command(Runner *runner, const FrontConfig *config, GError **error) {
  g_auto(Compilation) compilation = compilation_of(runner, config);
  GStrv cc1 = read_crash_script(&compilation);
  return went_well(&compilation, error) ? cc1 : NULL;
}
