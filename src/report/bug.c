#include "report/bug.h"

#include "exec/command.h"
#include "exec/scratch.h"
#include "report/llc_version.h"

#include <sys/resource.h>

#define INPUT_NAME "reduced.mir"

enum { SYMBOLISER_SECONDS = 60, TITLE_LENGTH = 160 };

void bug_free(Bug *bug) {
  if (!bug)
    return;
  g_strfreev(bug->command);
  g_strfreev(bug->patterns);
  g_free(bug->mir);
  g_clear_pointer(&bug->signature, signature_free);
  g_free(bug->ending);
  g_free(bug->out);
  g_free(bug->err);
  g_free(bug->version);
  g_free(bug);
}

// The debug environment also turns core dumps back on, and nobody asked for one.
static Run *run_symbolised(const char *const *argv, RunOptions options, GError **error) {
  options.keep_debug_environment = true;
  options.memory_limit = 0;
  options.timeout += SYMBOLISER_SECONDS;
  struct rlimit cores = {0};
  getrlimit(RLIMIT_CORE, &cores);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, cores.rlim_max});
  Run *run = run_command(argv, &options, error);
  setrlimit(RLIMIT_CORE, &cores);
  return run;
}

static char *presentable(GString *output, const char *folder) {
  g_autofree char *prefix = g_strconcat(folder, "/", NULL);
  g_string_replace(output, prefix, "", 0);
  return g_utf8_make_valid(output->str, (gssize)output->len);
}

static bool observe_run(Bug *bug, GBytes *mir, const RunOptions *options, GError **error) {
  g_autoptr(Scratch) scratch = scratch_new(error);
  g_autofree char *path = scratch ? scratch_write(scratch, INPUT_NAME, mir, error) : NULL;
  if (!path)
    return false;
  g_autofree char *folder = g_path_get_dirname(path);
  g_auto(GStrv) harmless = command_with_output_in((const char *const *)bug->command, folder);
  g_auto(GStrv) argv = command_with_input((const char *const *)harmless, path);
  g_autoptr(Run) run = run_command((const char *const *)argv, options, error);
  if (!run)
    return false;
  bug->signature = signature_new(run);
  bug->ending = run_describe_ending(run);
  bug->out = presentable(run->out, folder);

  bool crashed = run->ending == ENDING_SIGNAL;
  g_autoptr(Run) traced =
      crashed ? run_symbolised((const char *const *)argv, *options, error) : NULL;
  if (crashed && !traced)
    return false;
  bug->err =
      presentable(traced && traced->ending == ENDING_SIGNAL ? traced->err : run->err, folder);
  return true;
}

Bug *bug_observe(const char *const *command, const Reduction *reduction, const OracleConfig *test,
                 GError **error) {
  g_autoptr(Bug) bug = g_new0(Bug, 1);
  bug->command = g_strdupv((GStrv)command);
  bug->patterns = test->match ? g_strdupv((GStrv)test->match) : g_new0(char *, 1);
  size_t size = 0;
  const char *text = g_bytes_get_data(reduction->text, &size);
  bug->mir = g_strdup_printf("%.*s%s", (int)size, text, size && text[size - 1] == '\n' ? "" : "\n");
  bug->before = reduction->before;
  bug->after = reduction->after;
  bug->timeout = test->timeout;

  RunOptions options = {
      .timeout = test->timeout, .memory_limit = test->memory_limit, .stop = test->stop};
  if (!observe_run(bug, reduction->text, &options, error))
    return NULL;
  bool is_llc = is_llc_name(command[llc_position(command)]);
  bug->version = is_llc ? llc_version(command, &options, error) : g_strdup("");
  return bug->version ? g_steal_pointer(&bug) : NULL;
}

const char *bug_flag(const Bug *bug, const char *prefix) {
  const char *value = NULL;
  for (char **word = bug->command; *word; word++) {
    const char *flag = *word + g_str_has_prefix(*word, "--");
    if (g_str_has_prefix(flag, prefix))
      value = flag + strlen(prefix);
  }
  return value;
}

// The message as llc words it, less the label and the place before it.
static char *bare_message(const Signature *signature) {
  g_autoptr(GRegex) trimming =
      g_regex_new("^(LLVM ERROR|(fatal )?error):? *| \\*\\*\\*$", G_REGEX_RAW, 0, NULL);
  for (char **part = signature->stable_parts; *part; part++) {
    g_autofree char *words = g_regex_replace_literal(trimming, *part, -1, 0, "", 0, NULL);
    const char *start = *words ? strstr(signature->raw_message, *part) : NULL;
    if (start)
      return g_regex_replace_literal(trimming, start, -1, 0, "", 0, NULL);
  }
  return g_strdup(signature->message);
}

static char *symptom(const Bug *bug) {
  const Signature *signature = bug->signature;
  if (signature->outcome == OUTCOME_HANG)
    return g_strdup("llc does not finish");
  if (signature->outcome == OUTCOME_SUCCESS)
    return g_strdup_printf("output matches %s", bug->patterns[0] ? bug->patterns[0] : "a pattern");
  if (signature->message)
    return bare_message(signature);
  const char *frame = signature->frames[0];
  bool has_name = frame && !g_str_has_prefix(frame, "unnamed+");
  return g_strconcat(bug->ending, has_name ? " in " : NULL, frame, NULL);
}

char *bug_title(const Bug *bug) {
  const char *triple = bug_flag(bug, "-mtriple=");
  const char *pass = bug->signature->pass ? bug->signature->pass : bug_flag(bug, "-run-pass=");
  g_autoptr(GString) title = g_string_new(NULL);
  if (triple)
    g_string_append_printf(title, "[%.*s] ", (int)strcspn(triple, "-"), triple);
  if (pass)
    g_string_append_printf(title, "%s: ", pass);
  g_autofree char *what = symptom(bug);
  g_string_append(title, what);

  g_autofree char *valid = g_strdelimit(g_utf8_make_valid(title->str, -1), "\r\n", ' ');
  if (g_utf8_strlen(valid, -1) <= TITLE_LENGTH)
    return g_steal_pointer(&valid);
  g_autofree char *start = g_utf8_substring(valid, 0, TITLE_LENGTH);
  return g_strconcat(start, "...", NULL);
}

char *report_command(const char *const *command, const char *path) {
  g_autofree char *operand = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
  g_auto(GStrv) argv = command_with_input(command, operand);
  return command_to_line((const char *const *)argv);
}

GStrv command_reading_mir(const char *const *command, const char *path) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_addv(words, (const char **)command);
  bool is_told = g_str_has_suffix(path, ".mir") || g_strv_contains(command, "-x") ||
                 g_strv_contains(command, "-x=mir");
  if (!is_told && is_llc_name(command[llc_position(command)]))
    g_strv_builder_add(words, "-x=mir");
  return g_strv_builder_end(words);
}

char *report_mir_command(const char *const *command, const char *path) {
  g_auto(GStrv) words = command_reading_mir(command, path);
  return report_command((const char *const *)words, path);
}
