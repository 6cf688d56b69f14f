#include "pipeline/clang.h"

#include "base/error.h"
#include "base/files.h"
#include "exec/command.h"
#include "pipeline/cc1.h"

#include <stdlib.h>

enum { SHOWN_LINES = 10 };

bool starts_from_clang(const ReduceConfig *config) {
  const char *const *command = config->test.command;
  return (command && is_clang_name(command[0])) ||
         (!config->test.script && input_kind(config->input) == INPUT_CRASH_SCRIPT);
}

// The shortest name that runs the llc at `path`, which reads better in a report.
static char *short_name(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *prefix = g_path_get_dirname(folder);
  const char *version = strrchr(basename(prefix), '-');
  g_autofree char *versioned = g_strconcat("llc", version, NULL);
  const char *names[] = {"llc", versioned};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *found = g_find_program_in_path(names[i]);
    if (found && file_is_same(found, path))
      return g_strdup(names[i]);
  }
  return g_strdup(path);
}

static char *matching_llc(Probe *probe, const char *clang) {
  const char *chosen = probe->config->test.llc ? probe->config->test.llc : g_getenv("LLC");
  if (chosen && *chosen)
    return g_strdup(chosen);
  g_autofree char *found = g_find_program_in_path(clang);
  g_autofree char *real = found ? realpath(found, NULL) : NULL;
  g_autofree char *folder = g_path_get_dirname(real ? real : clang);
  g_autofree char *llc = g_build_filename(folder, "llc", NULL);
  if (g_file_test(llc, G_FILE_TEST_IS_EXECUTABLE))
    return short_name(llc);
  fail(&probe->error, ERROR_USAGE, "there is no llc in %s, beside clang; name one with --llc",
       folder);
  return NULL;
}

static GBytes *optimised_ir(Probe *probe, const char *const *cc1) {
  g_autofree char *path = scratch_path(probe->scratch, "optimised.ll");
  g_auto(GStrv) emitter = cc1_redirect(cc1, path, true);
  g_autoptr(Run) run = probe_run_words(probe, (const char *const *)emitter);
  if (!run)
    return NULL;
  if (run_succeeded(run))
    return file_read(path, MAX_INPUT_BYTES, &probe->error);
  g_autofree char *tail = run_output_tail(run, SHOWN_LINES);
  fail(&probe->error, ERROR_NOT_INTERESTING,
       "clang fails before its back end, so there is neither MIR nor optimised IR to reduce:\n%s",
       tail);
  return NULL;
}

static LlcCommand *llc_for(Probe *probe, const char *const *cc1) {
  g_autofree char *llc = matching_llc(probe, cc1[0]);
  if (!llc)
    return NULL;
  g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(0, NULL, true);
  g_ptr_array_add(words, llc);
  cc1_to_llc_flags(cc1, words);
  for (const char *const *flag = probe->config->test.llc_arguments; flag && *flag; flag++)
    flags_add(words, "%s", *flag);
  return llc_command_parse((const char *const *)words->pdata, false);
}

// clang words a back end's message in its own way and exits where llc aborts, so the signatures
// differ. The message itself is the same.
static bool is_same_failure(const Signature *llc, const Run *clang) {
  g_autoptr(Signature) signature = signature_new(clang);
  if (llc->kind == FAILURE_SILENT)
    return llc->outcome == signature->outcome && g_strcmp0(llc->pass, signature->pass) == 0;
  if (llc->outcome == OUTCOME_SUCCESS)
    return false;
  for (char **part = llc->stable_parts; *part; part++) {
    const char *last_label = g_strrstr(*part, ": ");
    if (!strstr(clang->err->str, last_label ? last_label + 2 : *part))
      return false;
  }
  return true;
}

static void report_difference(Probe *probe, const Run *clang, const LlcCommand *command) {
  if (probe->error && !g_error_matches(probe->error, REDUCE_ERROR, ERROR_NOT_INTERESTING))
    return;
  g_clear_error(&probe->error);
  g_auto(GStrv) words = llc_command_words(command);
  g_autofree char *line = command_to_line((const char *const *)words);
  g_autoptr(Signature) signature = signature_new(clang);
  g_autofree char *expected = signature_line(signature);
  g_autofree char *seen = signature_line(probe->signature);
  fail(&probe->error, ERROR_NOT_INTERESTING,
       "on clang's optimised IR, llc does not fail as clang does; --llc-arg adds a missing flag\n"
       "  clang: %s\n  llc: %s\n  command: %s",
       expected, seen, line);
}

static Run *run_failing_clang(Probe *probe, const char *const *cc1) {
  g_auto(GStrv) compiler = cc1_redirect(cc1, "/dev/null", false);
  g_autoptr(Run) run = probe_run_words(probe, (const char *const *)compiler);
  if (!run || !run_succeeded(run))
    return g_steal_pointer(&run);
  fail(&probe->error, ERROR_NOT_INTERESTING, "%s is not interesting: %s compiles it without error",
       probe->config->name, cc1[0]);
  return NULL;
}

LlcCommand *clang_to_llc(Probe *probe, GBytes **ir) {
  g_auto(GStrv) words = cc1_find(probe);
  const char *const *cc1 = (const char *const *)words;
  g_autoptr(Run) clang = cc1 ? run_failing_clang(probe, cc1) : NULL;
  *ir = clang ? optimised_ir(probe, cc1) : NULL;
  g_autoptr(LlcCommand) command = *ir ? llc_for(probe, cc1) : NULL;
  if (!command)
    return NULL;
  if (probe_learn(probe, command, (Module){*ir, INPUT_IR}) &&
      is_same_failure(probe->signature, clang))
    return g_steal_pointer(&command);
  report_difference(probe, clang, command);
  return NULL;
}
