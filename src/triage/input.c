#include "triage/input.h"

#include "base/error.h"
#include "base/files.h"
#include "exec/linux/machine.h"
#include "triage/run_line.h"

static GBytes *read_file(const char *path, GError **error) {
  // Reading a named pipe would wait for ever.
  if (file_is_stream(path)) {
    fail(error, ERROR_INPUT, "it is not a regular file");
    return NULL;
  }
  return file_read(path, machine_input_limit(), error);
}

GBytes *input_read(const Triage *triage, Input *input, GError **error) {
  g_autofree char *path = g_build_filename(triage->config.folder, input->name, NULL);
  GBytes *content = read_file(path, error);
  const Digest digest = content ? digest_of_bytes(content) : (Digest){0};
  const Digest key = digest_of_words((const char *[]){triage->setup.text, digest.text, NULL});
  if (!digest_equal(&key, &input->result.key))
    result_clear(&input->result);
  input->result.key = key;
  input->size = content ? g_bytes_get_size(content) : 0;
  return content;
}

GStrv input_command(const Triage *triage, const Input *input, GBytes *content, GError **error) {
  if (triage->config.command)
    return g_strdupv((char **)triage->config.command);
  g_autofree char *path = g_build_filename(triage->config.folder, input->name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  return run_line_command(content, triage->config.llc, folder, error);
}

// An input's name may be too long, or too strange, to be part of another.
static char *result_path(const Triage *triage, const Input *input) {
  const Digest digest = digest_of_text(input->name);
  return triage_path(triage, "results/%.2s/%s.json", digest.text, digest.text);
}

static void share_failure(Triage *triage, Result *result) {
  if (!result->failure)
    return;
  g_autoptr(Failure) own = result->failure;
  const Failure *shared = g_hash_table_lookup(triage->failures, own->id.text);
  if (shared && failure_is_coarse(shared))
    ((Failure *)shared)->coarse_id = own->coarse_id;
  if (!shared)
    g_hash_table_insert(triage->failures, own->id.text, failure_ref(own));
  result->failure = failure_ref(g_hash_table_lookup(triage->failures, own->id.text));
}

static bool still_holds(const Triage *triage, const Input *input, const Result *stored) {
  return digest_equal(&stored->key, &input->result.key) &&
         (stored->status != RESULT_HANGING || stored->timeout >= triage_timeout(triage));
}

bool input_load(Triage *triage, Input *input, GError **error) {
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
    input->stored_coarsely = input->result.failure && failure_is_coarse(input->result.failure);
    share_failure(triage, &input->result);
  }
  return stored_can_be_redone(problem, error);
}

bool input_save(Triage *triage, Input *input, GError **error) {
  share_failure(triage, &input->result);
  g_autofree char *path = result_path(triage, input);
  g_autoptr(json_t) object = result_store(&input->result, input->name);
  return stored_write(path, object, error);
}

bool input_set_aside(Triage *triage, Input *input, ResultStatus status, const char *reason,
                     GError **error) {
  result_clear(&input->result);
  input->result.status = status;
  input->result.reason = g_utf8_make_valid(reason, -1);
  return input_save(triage, input, error);
}
