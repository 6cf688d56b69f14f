#include "triage/setup.h"

#include "base/rule.h"
#include "llc/build.h"
#include "triage/target.h"

// Part of every stored result's key. To change it is to have all stored work done again.
#define GENERATION "1.0.0"

static void add_file(GStrvBuilder *parts, const char *path) {
  const Digest digest = digest_of_file(path);
  g_strv_builder_add(parts, digest.text);
}

bool triage_learn_setup(Triage *triage, GError **error) {
  static Rule default_target = {.source = "(?:Default target|Target|host): (\\S+)"};
  const TriageConfig *config = &triage->config;
  Runner *runner = triage->runner;
  const char *const *words = config->command ? config->command : WORDS(config->llc);
  g_autoptr(Command) command = command_parse_llc(words);
  // The version is all that can be seen of an llc behind a wrapper script.
  g_autofree char *version = llc_version(runner, command, error);
  g_auto(GStrv) files = version ? llc_files(runner, command, error) : NULL;
  if (!files)
    return false;
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  g_autofree char *memory_limit = g_strdup_printf("%zu", config->context.memory_limit);
  g_strv_builder_add_many(parts, GENERATION, version, memory_limit, config->llc ? "RUN" : "", NULL);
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
