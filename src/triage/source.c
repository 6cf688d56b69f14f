#include "triage/source.h"

#include "base/error.h"
#include "base/files.h"
#include "stages/front/front.h"
#include "stages/front/line.h"
#include "triage/input.h"

// Of "a/crash-1f.c" and "a/crash-1f.cache/vfs.yaml", "a/crash-1f".
static char *stem_of(const char *name) {
  const char *cache = strstr(name, ".cache/");
  const char *dot = cache ? cache : strrchr(name, '.');
  return g_strndup(name, dot ? (size_t)(dot - name) : strlen(name));
}

char *scripts_gather(Runner *runner, const char *folder, GPtrArray *names) {
  g_autoptr(GHashTable) scripts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  char *llc = NULL;
  for (size_t i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
    g_autoptr(GBytes) text = g_str_has_suffix(path, ".sh") && !file_is_stream(path)
                                 ? file_read(path, MAX_INPUT_BYTES, NULL)
                                 : NULL;
    if (!text || input_kind(text) != INPUT_CRASH_SCRIPT)
      continue;
    g_hash_table_insert(scripts, stem_of(names->pdata[i]), names->pdata[i]);
    g_auto(GStrv) cc1 =
        llc ? NULL
            : front_script_command(runner, &(FrontConfig){.name = path, .input = text}, NULL);
    if (cc1)
      llc = front_tool(runner, WORDS(cc1[0]), "llc");
  }
  for (guint i = names->len; i-- > 0;) {
    g_autofree char *stem = stem_of(names->pdata[i]);
    const char *script = g_hash_table_lookup(scripts, stem);
    if (script && script != names->pdata[i])
      g_ptr_array_remove_index(names, i);
  }
  return llc;
}

GStrv script_command(const Triage *triage, const Input *input, GBytes *script, GError **error) {
  const char *const *typed = triage->config.command;
  if (typed && !front_is_compiler(typed)) {
    fail(error, ERROR_INPUT, "it is a crash script, and the command is no compiler");
    return NULL;
  }
  // A script has its own flags.
  const char *compiler[] = {typed ? typed[line_program(typed)] : NULL, NULL};
  g_autofree char *path = input_path(triage, input);
  const FrontConfig config = {.name = path, .input = script, .words = typed ? compiler : NULL};
  return front_script_command(triage->runner, &config, error);
}

Response *source_compile(const Triage *triage, const Input *input, GBytes *content,
                         const char *const *words, GError **error) {
  g_autofree char *path = input_path(triage, input);
  g_autofree char *operand = path_as_operand(path);
  if (input_kind(content) != INPUT_CRASH_SCRIPT && !g_strv_contains(words, "-x") &&
      line_find_input(WORDS(words[line_program(words)], "-c", operand)) == 0) {
    fail(error, ERROR_INPUT, "its name is not that of a source file");
    return NULL;
  }
  return front_run(triage->runner, &(FrontConfig){.name = path, .input = content, .words = words},
                   error);
}

// The back end reports its limits in the same form as the front end reports mistakes. So it takes a
// search for the failing half to tell them apart.
bool source_find_refusal(const Triage *triage, const Input *input, GBytes *content,
                         const char *const *words, const Signature *failure, char **reason,
                         GError **error) {
  if (failure->kind != FAILURE_DIAGNOSTIC)
    return true;
  g_autofree char *path = input_path(triage, input);
  const FrontConfig config = {
      .name = path, .input = content, .words = words, .llc = triage->config.llc};
  g_autoptr(GError) problem = NULL;
  translation_free(front_translate(triage->runner, &config, &problem));
  if (error_is(problem, ERROR_NOT_INTERESTING))
    *reason = g_strconcat("the compiler rejects it: ", failure->message, NULL);
  return triage_can_go_on(problem, error);
}
