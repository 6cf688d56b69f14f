#include "pipeline/advice.h"

#include "exec/command.h"

#include <math.h>

// The tools of one LLVM share a folder, a prefix and a suffix.
static char *sibling_reducer(const char *llc) {
  const char *name = g_strrstr(basename(llc), "llc");
  if (!name)
    return g_strdup("llvm-reduce");
  return g_strdup_printf("%.*sllvm-reduce%s", (int)(name - llc), llc, name + strlen("llc"));
}

static void add_grep(GString *script, const char *flags, const char *text, bool wanted) {
  g_autofree char *grep = command_to_line((const char *const[]){"grep", flags, "-e", text, NULL});
  g_string_append_printf(script, " && %sprintf %%s \"$out\" | %s", wanted ? "" : "! ", grep);
}

static const char *longest(const char *const *parts) {
  const char *best = NULL;
  for (; *parts; parts++)
    if (!best || strlen(*parts) > strlen(best))
      best = *parts;
  return best;
}

// For `sh -c`, which gets the candidate as $0.
static char *test_script(const Probe *probe, const char *llc) {
  const Signature *signature = probe->signature;
  const OracleConfig *test = &probe->config->test;
  if (signature->outcome == OUTCOME_HANG)
    return g_strdup_printf("timeout %.0f %s \"$0\"; test $? = 124", ceil(test->timeout), llc);

  const char *words = longest((const char *const *)signature->stable_parts);
  if (!words)
    words = signature->pass;
  bool has_patterns = (test->match && *test->match) || (test->no_match && *test->no_match);
  if (!has_patterns && words) {
    g_autofree char *grep = command_to_line((const char *const[]){"grep", "-qFe", words, NULL});
    return g_strdup_printf("%s \"$0\" 2>&1 | %s", llc, grep);
  }
  GString *script = g_string_new(signature->outcome == OUTCOME_SUCCESS ? "" : "! ");
  g_string_append_printf(script, "out=$(%s \"$0\" 2>&1)", llc);
  for (const char *const *pattern = test->match; pattern && *pattern; pattern++)
    add_grep(script, "-qzP", *pattern, true);
  for (const char *const *pattern = test->no_match; pattern && *pattern; pattern++)
    add_grep(script, "-qzP", *pattern, false);
  return g_string_free(script, false);
}

char *advice_llvm_reduce(const Probe *probe, const LlcCommand *command, const char *path) {
  g_auto(GStrv) words = llc_command_words(command);
  g_autofree char *llc = command_to_line((const char *const *)words);
  g_autofree char *script = test_script(probe, llc);
  g_autofree char *argument = g_strconcat("--test-arg=", script, NULL);
  g_autofree char *reducer = sibling_reducer(command->program->pdata[command->program->len - 1]);
  g_autofree char *file = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
  return command_to_line(
      (const char *const[]){reducer, "--test=/bin/sh", "--test-arg=-c", argument, file, NULL});
}
