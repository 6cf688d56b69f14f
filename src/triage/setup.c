#include "triage/setup.h"

#include "base/rule.h"
#include "llc/build.h"
#include "stages/front/front.h"
#include "stages/front/line.h"
#include "triage/target.h"

// Part of every stored result's key. To change it is to have all stored work done again.
#define GENERATION "1.0.0"

static void add_file(GStrvBuilder *parts, const char *path) {
  const Digest digest = digest_of_file(path);
  g_strv_builder_add(parts, digest.text);
}

// A compiler or an opt may stand behind a launcher, as an llc may.
static Command *program_of(const char *const *words) {
  if (front_is_compiler(words)) {
    g_autofree char *compiler = line_program_path(words);
    return command_parse_llc(WORDS(compiler));
  }
  g_autoptr(Command) command = command_parse(words);
  return command_is_llvm(command) ? g_steal_pointer(&command) : command_parse_llc(words);
}

Digest triage_build_of(const Triage *triage, const char *program) {
  if (!g_hash_table_contains(triage->builds, program)) {
    g_autoptr(Command) command = command_parse_llc(WORDS(program));
    g_auto(GStrv) files = llc_files(triage->runner, command, NULL);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    for (char **file = files; file && *file; file++)
      add_file(parts, *file);
    g_auto(GStrv) all = g_strv_builder_end(parts);
    const Digest digest = digest_of_words(as_words(all));
    g_hash_table_insert(triage->builds, g_strdup(program), g_memdup2(&digest, sizeof digest));
  }
  return *(const Digest *)g_hash_table_lookup(triage->builds, program);
}

bool triage_learn_setup(Triage *triage, GError **error) {
  static Rule default_target = {.source = "(?:Default target|Target|host): (\\S+)"};
  const TriageConfig *config = &triage->config;
  Runner *runner = triage->runner;
  g_auto(GStrv) typed = triage_words(triage);
  const char *const *words = as_words(typed);
  g_autoptr(Command) command = command_parse_llc(words);
  // The version is all that can be seen of an llc behind a wrapper script.
  g_autoptr(Command) program = program_of(words);
  g_autofree char *version = llc_version(runner, program, error);
  g_auto(GStrv) files = version ? llc_files(runner, program, error) : NULL;
  if (!files)
    return false;
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  g_autofree char *memory_limit = g_strdup_printf("%zu", config->context.memory_limit);
  g_strv_builder_add_many(parts, GENERATION, version, memory_limit, triage->llc ? "RUN" : "", NULL);
  if (config->run)
    g_strv_builder_add(parts, "--run");
  if (config->command && config->llc) {
    const Digest build = triage_build_of(triage, config->llc);
    g_strv_builder_add(parts, build.text);
  }
  if (config->runner)
    add_file(parts, config->runner);
  g_auto(GStrv) expanded = command_words(command);
  g_strv_builder_addv(parts, (const char **)expanded);
  // Besides llc, this takes in a script that runs it, as in `sh wrapper.sh`.
  for (const char *const *word = words; *word && **word != '-'; word++)
    if (g_file_test(*word, G_FILE_TEST_IS_REGULAR))
      add_file(parts, *word);
  for (char **file = files; *file; file++)
    add_file(parts, *file);
  g_auto(GStrv) all = g_strv_builder_end(parts);
  triage->setup = digest_of_words(as_words(all));
  g_autofree char *triple = rule_capture(&default_target, version);
  triage->default_target = target_of_triple(triple);
  return true;
}
