#include "triage/finds.h"

#include "base/files.h"
#include "report/lit_file.h"
#include "stages/front/input_kind.h"
#include "triage/input.h"

void find_add(Attempt *attempt, const char *target, const Command *command, GBytes *candidate,
              const Response *response) {
  const Find find = {.failure = failure_new(response, target),
                     .command = command_words(command),
                     .is_ir = input_kind(candidate) == INPUT_IR,
                     .text = g_bytes_ref(candidate)};
  g_array_append_val(attempt->finds, find);
}

static char *find_path(const Triage *triage, const Input *input, const Find *find) {
  g_autofree char *name = g_strdup_printf("find-%s%s", find->failure->id.text, find_suffix(find));
  return input_attempt_path(triage, input, name);
}

bool finds_confirm(const Triage *triage, const Input *input, Attempt *attempt, GError **error) {
  for (guint i = attempt->finds->len; i-- > 0;) {
    const Find *find = &g_array_index(attempt->finds, Find, i);
    g_autoptr(Command) command = command_parse(as_words(find->command));
    Request request = {
        .command = command, .text = find->text, .suffix = find_suffix(find), .start = START_COLD};
    g_autoptr(Response) response = runner_run(triage->runner, &request, error);
    if (!response)
      return false;
    g_autoptr(Failure) failure = failure_new(response, input->result.target);
    g_autofree char *path = find_path(triage, input, find);
    if (!digest_equal(&failure->id, &find->failure->id))
      g_array_remove_index(attempt->finds, i);
    else if (!stored_write_bytes(path, find->text, error))
      return false;
  }
  return true;
}

GBytes *find_with_run_line(const Triage *triage, const Input *input, const Find *find,
                           GError **error) {
  g_autofree char *path = find_path(triage, input, find);
  g_autoptr(GBytes) candidate = file_read(path, MAX_INPUT_BYTES, error);
  if (!candidate)
    return NULL;
  g_autoptr(Command) command = command_parse(as_words(find->command));
  // A wrapper stays out, so that the line starts with the llc or opt that triage looks for.
  g_ptr_array_remove_range(command->program, 0, command->program->len - 1);
  g_autofree char *line = lit_command(command);
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%s RUN: not %s%s\n", find->is_ir ? ";" : "#",
                  g_str_has_prefix(find->failure->signature, "exit") ? "" : "--crash ", line);
  g_string_append_len(text, g_bytes_get_data(candidate, NULL), (gssize)g_bytes_get_size(candidate));
  return g_string_free_to_bytes(text);
}
