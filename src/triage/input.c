#include "triage/input.h"

#include "base/error.h"
#include "base/files.h"
#include "base/rule.h"
#include "exec/linux/machine.h"
#include "stages/front/front.h"
#include "triage/run_line.h"
#include "triage/setup.h"
#include "triage/source.h"

#include <sys/stat.h>

static GBytes *read_file(const char *path, GError **error) {
  // Reading a named pipe would wait for ever.
  if (file_is_stream(path)) {
    fail(error, ERROR_INPUT, "it is not a regular file");
    return NULL;
  }
  return file_read(path, machine_input_limit(), error);
}

char *input_path(const Triage *triage, const Input *input) {
  const char *folder = input->witness ? triage->config.output : triage->config.folder;
  return g_build_filename(folder, input->name, NULL);
}

char *input_label(const Input *input) {
  return input->witness ? g_strdup("the earlier reproducer") : g_strescape(input->name, NULL);
}

// A crash script names two more things that decide its result.
static Digest digest_of_script(const Triage *triage, const Input *input, GBytes *script) {
  g_auto(GStrv) cc1 = script_command(triage, input, script, NULL);
  const char *source = cc1 ? cc1[g_strv_length(cc1) - 1] : NULL;
  if (!source || file_is_stream(source))
    return (Digest){0};
  const Digest text = digest_of_file(source);
  const Digest build = triage_build_of(triage, cc1[0]);
  return digest_of_words(WORDS(text.text, build.text));
}

GBytes *input_read(const Triage *triage, Input *input, GError **error) {
  g_autofree char *path = input_path(triage, input);
  GBytes *content = read_file(path, error);
  input->digest = content ? digest_of_bytes(content) : (Digest){0};
  const bool is_script = content && input_kind(content) == INPUT_CRASH_SCRIPT;
  const Digest named = is_script ? digest_of_script(triage, input, content) : (Digest){0};
  g_auto(GStrv) parts =
      words_join(WORDS(triage->setup.text, input->digest.text, is_script ? named.text : NULL),
                 as_words(input->command));
  const Digest key = digest_of_words(as_words(parts));
  if (!digest_equal(&key, &input->result.key))
    result_clear(&input->result);
  input->result.key = key;
  input->size = content ? g_bytes_get_size(content) : 0;
  return content;
}

GStrv input_command(const Triage *triage, const Input *input, GBytes *content, GError **error) {
  if (input->command)
    return g_strdupv(input->command);
  if (input_kind(content) == INPUT_CRASH_SCRIPT) {
    g_auto(GStrv) cc1 = script_command(triage, input, content, error);
    return cc1 ? words_join(WORDS(cc1[0]), NULL) : NULL;
  }
  if (triage->config.command)
    return g_strdupv((char **)triage->config.command);
  g_autofree char *path = input_path(triage, input);
  g_autofree char *folder = g_path_get_dirname(path);
  return run_line_command(content, triage->llc, folder, error);
}

Witness *input_as_witness(const Triage *triage, const Input *input, GError **error) {
  g_autofree char *path = input_path(triage, input);
  g_autoptr(GBytes) text = read_file(path, error);
  if (!text)
    return NULL;
  const bool is_script = input_kind(text) == INPUT_CRASH_SCRIPT;
  g_auto(GStrv) words = is_script ? script_command(triage, input, text, error)
                                  : input_command(triage, input, text, error);
  if (words && is_script) {
    g_free(path);
    path = g_steal_pointer(&words[g_strv_length(words) - 1]);
    g_bytes_unref(text);
    text = read_file(path, error);
  }
  if (!words || !text)
    return NULL;
  // A compiler goes by a file's name.
  static Rule suffix = {.source = "(" WITNESS_SUFFIX ")"};
  g_autofree char *named = front_is_compiler(as_words(words)) ? rule_capture(&suffix, path) : NULL;
  return witness_new(input->result.failure, as_words(words), text,
                     named ? named : input_suffix(input_kind(text)));
}

// An input's name may be too long, or too strange, to be part of another.
static char *result_path(const Triage *triage, const Input *input) {
  const Digest digest = digest_of_text(input->name);
  return triage_path(triage, "results/%.2s/%s.json", digest.text, digest.text);
}

static bool still_holds(const Triage *triage, const Input *input, const Result *stored) {
  return digest_equal(&stored->key, &input->result.key) &&
         (stored->status != RESULT_HANGING || stored->timeout >= triage_timeout(triage));
}

bool input_load(const Triage *triage, Input *input, GError **error) {
  if (input->loaded)
    return true;
  if (stop_requested(triage->config.context.stop))
    return fail(error, ERROR_STOPPED, "stopped");
  input->loaded = true;
  g_bytes_unref(input_read(triage, input, NULL));

  g_autofree char *path = result_path(triage, input);
  g_autoptr(GBytes) text = file_read(path, MAX_INPUT_BYTES, NULL);
  g_autoptr(GError) problem = NULL;
  g_auto(Result) stored = {0};
  if (text && result_parse(path, text, &stored, &problem) && still_holds(triage, input, &stored)) {
    input->result = stored;
    stored = (Result){0};
  }
  return stored_can_be_redone(problem, error);
}

bool input_save(const Triage *triage, const Input *input, GError **error) {
  g_autofree char *path = result_path(triage, input);
  g_autoptr(json_t) object = result_store(&input->result, input->name);
  return stored_write(path, object, error);
}

bool input_set_aside(const Triage *triage, Input *input, ResultStatus status, const char *reason,
                     GError **error) {
  result_clear(&input->result);
  input->result.status = status;
  input->result.reason = reason ? g_utf8_make_valid(reason, -1) : NULL;
  return input_save(triage, input, error);
}

bool input_is_reduced(const Input *input) {
  return input->attempt && !input->attempt->problem;
}

char *input_attempt_path(const Triage *triage, const Input *input, const char *name) {
  return triage_path(triage, "reductions/%s%s/%s", input->result.key.text,
                     triage->config.narrow ? "-narrow" : "", name);
}

// A power cut can leave a file empty that had been written.
static bool has_its_files(const Triage *triage, const Input *input, const Attempt *attempt) {
  for (AttemptFile file = 0; file < ATTEMPT_FILES; file++) {
    const char *name = attempt_file(attempt, file);
    g_autofree char *path = name ? input_attempt_path(triage, input, name) : NULL;
    struct stat status;
    if (path && (stat(path, &status) != 0 || status.st_size == 0))
      return false;
  }
  return !attempt->has_ir || attempt->ir_command;
}

// Version 1 has this command nowhere else.
static GStrv command_of_ir_lit_test(const Triage *triage, const Input *input) {
  g_autofree char *path = input_attempt_path(triage, input, IR_LIT_TEST_FILE);
  g_autoptr(GBytes) test = file_read(path, MAX_INPUT_BYTES, NULL);
  return test ? run_line_command(test, "llc", ".", NULL) : NULL;
}

bool input_load_attempt(const Triage *triage, Input *input, GError **error) {
  g_autofree char *path = input_attempt_path(triage, input, RECORD_FILE);
  g_autoptr(GBytes) text = input->attempt ? NULL : file_read(path, MAX_INPUT_BYTES, NULL);
  if (!text)
    return true;
  g_autoptr(GError) problem = NULL;
  g_autoptr(Attempt) attempt = attempt_parse(path, text, &problem);
  if (!attempt)
    return stored_can_be_redone(problem, error);
  if (attempt->has_ir && !attempt->ir_command)
    attempt->ir_command = command_of_ir_lit_test(triage, input);
  const double limit = triage->config.time_limit;
  const bool has_more_time =
      attempt->reached_limit > 0 && (limit == 0 || limit > attempt->reached_limit);
  if (!has_more_time &&
      (attempt->problem ? !attempt->predates_ir : has_its_files(triage, input, attempt)))
    input->attempt = g_steal_pointer(&attempt);
  return true;
}
