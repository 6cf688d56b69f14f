#include "stages/front/front.h"

#include "base/error.h"
#include "base/rule.h"
#include "llc/find.h"
#include "stages/front/compiler.h"

#include <stdint.h>
#include <stdlib.h>

typedef enum { COMPILER_NONE, COMPILER_CLANG, COMPILER_RUSTC, COMPILER_LLD } CompilerKind;

static CompilerKind kind_by_name(const char *program) {
  // Whether `cc` is clang shows when it is asked what it would run.
  static Rule clang = {.source = "(?:^|-|amd)clang(?:\\+\\+|-cl)?(?:-[0-9.]+)?$|^(?:cc|c\\+\\+)$"};
  static Rule lld = {.source = "(?:^|-)ld\\.lld(?:-[0-9.]+)?$"};
  g_autofree char *name = g_path_get_basename(program);
  if (rule_matches(&clang, name))
    return COMPILER_CLANG;
  if (rule_matches(&lld, name))
    return COMPILER_LLD;
  return g_str_equal(name, "rustc") ? COMPILER_RUSTC : COMPILER_NONE;
}

// `ld` or `x86_64-w64-mingw32-gcc` may be a link to one of LLVM's programs.
static CompilerKind compiler_kind(const char *program) {
  CompilerKind kind = kind_by_name(program);
  g_autofree char *path = kind == COMPILER_NONE ? g_find_program_in_path(program) : NULL;
  g_autofree char *real = path ? realpath(path, NULL) : NULL;
  if (!real)
    return kind;
  return g_str_has_suffix(real, "/lld") && g_str_has_suffix(path, "/ld") ? COMPILER_LLD
                                                                         : kind_by_name(real);
}

// A cache or a remote builder must not answer for the compiler, so these are left out.
static bool is_cache(const char *word) {
  g_autofree char *name = g_path_get_basename(word);
  return g_strv_contains(WORDS("ccache", "sccache", "buildcache", "distcc", "icecc"), name);
}

// The index of the compiler's word; SIZE_MAX if the command does not run one.
static size_t compiler_position(const char *const *words) {
  static Rule launcher = {.source = "(?:^|/)(?:env|time|nice|ionice|nohup|timeout|taskset)$"};
  static Rule argument = {.source = "^(?:-|\\d|\\w+=)"};
  for (size_t i = 0; words[i]; i++) {
    if (is_cache(words[i]) || rule_matches(&launcher, words[i]) ||
        (i > 0 && (rule_matches(&argument, words[i]) || g_str_equal(words[i - 1], "-u"))))
      continue;
    return compiler_kind(words[i]) == COMPILER_NONE ? SIZE_MAX : i;
  }
  return SIZE_MAX;
}

bool front_is_compiler(const char *const *words) {
  return compiler_position(words) != SIZE_MAX;
}

static bool is_input_word(const char *const *words, size_t index, Rule *suffix) {
  static Rule names_other_file = {
      .source = "^-(?:o|MF|MT|MQ|MJ|include|imacros|main-file-name|dependency-file)$"};
  const char *before = words[index - 1];
  return words[index][0] != '-' && rule_matches(suffix, words[index]) &&
         g_file_test(words[index], G_FILE_TEST_IS_REGULAR) &&
         !rule_matches(&names_other_file, before) &&
         !(before[0] == '-' && flag_roles(before + strspn(before, "-")) & FLAG_VALUE);
}

size_t front_find_input(const char *const *words) {
  static Rule source = {.source = "\\.(?:c|cc|cpp|cxx|c\\+\\+|C|i|ii|m|mm|cl|cu|hip|ll|rs)$"};
  static Rule module = {.source = "\\.(?:ll|bc|mir)$"};
  size_t position = compiler_position(words);
  bool compiles = position != SIZE_MAX;
  if (compiles && compiler_kind(words[position]) == COMPILER_LLD)
    return 0;
  // Bitcode is an object file to a link.
  bool takes_modules = !compiles || g_strv_contains(words, "-c") || g_strv_contains(words, "-S");
  size_t found = 0;
  for (size_t i = compiles ? position + 1 : 1; words[i]; i++)
    if ((compiles && is_input_word(words, i, &source)) ||
        (takes_modules && is_input_word(words, i, &module)))
      found = found ? SIZE_MAX : i;
  return compiles && found == SIZE_MAX && g_strv_contains(words, "-flto") ? 0 : found;
}

void translation_free(Translation *translation) {
  if (!translation)
    return;
  g_bytes_unref(translation->ir);
  command_free(translation->llc);
  g_free(translation);
}

static void compilation_clear(Compilation *compilation) {
  scratch_free(compilation->folder);
  g_strfreev(compilation->launcher);
  g_strfreev(compilation->words);
  response_unref(compilation->failure);
  g_clear_pointer(&compilation->modules, g_ptr_array_unref);
  g_ptr_array_unref(compilation->flags);
  g_free(compilation->llc);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compilation, compilation_clear)

// The source is compiled where it is, because of what it includes.
static bool split_words(Compilation *compilation, GError **error) {
  const FrontConfig *config = compilation->config;
  if (!config->words)
    return true;
  size_t position = compiler_position(config->words);
  g_autoptr(GStrvBuilder) launcher = g_strv_builder_new();
  for (size_t i = 0; i < position; i++)
    if (!is_cache(config->words[i]))
      g_strv_builder_add(launcher, config->words[i]);
  compilation->launcher = g_strv_builder_end(launcher);
  bool is_source = config->name && input_kind(config->input) != INPUT_CRASH_SCRIPT;
  if (is_source && !g_file_test(config->name, G_FILE_TEST_IS_REGULAR))
    return fail(error, ERROR_USAGE, "%s needs its input as a file, not %s", config->words[position],
                config->name);
  g_autofree char *path = is_source ? path_as_operand(config->name) : NULL;
  g_auto(GStrv) words = words_expand(config->words + position);
  compilation->words = path ? words_with_input(as_words(words), path) : g_steal_pointer(&words);
  return true;
}

// Which flags llc has, and which values they take, depends on its release.
static bool drop_refused_flags(Runner *runner, Command *llc, size_t own_count, GError **error) {
  static Rule refusal = {.source =
                             "Unknown command line argument '--?([^'=]+)|for the --?(\\S+) option"};
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  for (size_t tries = 0; tries < own_count; tries++) {
    Request request = {.command = llc, .text = nothing, .suffix = ".ll", .purpose = PURPOSE_CHECK};
    g_autoptr(Response) response = runner_run(runner, &request, error);
    if (!response || !response->signature->bad_flags)
      return response != NULL;
    g_autofree char *line = rule_replace(&refusal, response->run->err->str, "\001\\1\\2\001");
    g_auto(GStrv) parts = g_strsplit(line, "\001", 3);
    if (!parts[0] || !parts[1] || !command_find(llc, parts[1]))
      break;
    note(&runner_context(runner)->notes, NOTE_INFO, "%s does not take -%s, so that is left out",
         command_program(llc), parts[1]);
    command_remove(llc, parts[1]);
  }
  return true;
}

static Command *llc_for(const Compilation *compilation, GError **error) {
  const FrontConfig *config = compilation->config;
  const char *program = llc_chosen(config->llc) ? llc_chosen(config->llc) : compilation->llc;
  if (!program) {
    fail(error, ERROR_USAGE, "found no llc of the same release as %s; name one with --llc",
         compilation->words[0]);
    return NULL;
  }
  g_autoptr(Command) llc = command_parse_llc(WORDS(program));
  command_add_words(llc, (const char *const *)compilation->flags->pdata);
  command_tidy(llc, false);
  if (!drop_refused_flags(compilation->runner, llc, compilation->flags->len, error))
    return NULL;
  command_add_words(llc, config->llc_arguments);
  return g_steal_pointer(&llc);
}

// A compiler words a back end's message in its own way and exits where llc aborts, so the
// signatures differ. The message itself is the same.
static bool is_same_failure(const Signature *llc, const Response *compiler) {
  if (llc->kind == FAILURE_SILENT)
    return llc->outcome != OUTCOME_SUCCESS &&
           (llc->outcome == OUTCOME_HANG) == (compiler->signature->outcome == OUTCOME_HANG) &&
           (!compiler->signature->pass || g_strcmp0(llc->pass, compiler->signature->pass) == 0);
  for (char **part = llc->stable_parts; *part; part++) {
    const char *last_label = g_strrstr(*part, ": ");
    if (!strstr(compiler->run->err->str, last_label ? last_label + 2 : *part))
      return false;
  }
  return true;
}

static GBytes *failing_module(const Compilation *compilation, const Command *llc, GError **error) {
  g_autoptr(Response) response = NULL;
  for (size_t i = 0; i < compilation->modules->len; i++) {
    Request request = {.command = llc,
                       .text = compilation->modules->pdata[i],
                       .suffix = ".ll",
                       .purpose = PURPOSE_PROBE,
                       .start = START_COLD};
    response_unref(response);
    if (!(response = runner_run(compilation->runner, &request, error)))
      return NULL;
    if (is_same_failure(response->signature, compilation->failure))
      return request.text;
  }
  g_autofree char *line = command_line(llc, NULL);
  g_autofree char *expected = signature_line(compilation->failure->signature);
  g_autofree char *seen = response ? signature_line(response->signature) : NULL;
  fail(error, ERROR_NOT_INTERESTING,
       "on the optimised IR, llc does not fail as %s does. Either the failure is not in the back "
       "end, or llc lacks a flag, which --llc-arg adds\n  %s: %s\n  llc: %s\n  command: %s",
       compilation->words[0], compilation->words[0], expected, seen ? seen : "no module", line);
  return NULL;
}

Translation *front_translate(Runner *runner, const FrontConfig *config, GError **error) {
  g_auto(Compilation) compilation = {.runner = runner,
                                     .config = config,
                                     .folder = scratch_new(error),
                                     .flags = g_ptr_array_new_null_terminated(1, g_free, true)};
  runner_enter(runner, "running the compiler");
  if (!compilation.folder || !split_words(&compilation, error))
    return NULL;
  CompilerKind kind = compilation.words ? compiler_kind(compilation.words[0]) : COMPILER_CLANG;
  bool translated = kind == COMPILER_LLD
                        ? translate_link(&compilation, as_words(compilation.words), error)
                    : kind == COMPILER_RUSTC ? translate_rustc(&compilation, error)
                                             : translate_clang(&compilation, error);
  g_autoptr(Command) llc = translated ? llc_for(&compilation, error) : NULL;
  if (!llc)
    return NULL;
  if (!config->must_fail && compilation.modules->len != 1) {
    fail(error, ERROR_USAGE, "%s makes %u modules, and only one can be compared",
         compilation.words[0], compilation.modules->len);
    return NULL;
  }
  GBytes *ir =
      config->must_fail ? failing_module(&compilation, llc, error) : compilation.modules->pdata[0];
  if (!ir)
    return NULL;
  Translation *translation = g_new(Translation, 1);
  *translation = (Translation){g_bytes_ref(ir), g_steal_pointer(&llc)};
  return translation;
}
