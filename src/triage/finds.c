#include "triage/finds.h"

#include "base/files.h"
#include "report/lit_file.h"
#include "triage/input.h"
#include "triage/publish.h"

static char *stored_path(const Triage *triage, const Input *input, const Witness *find) {
  g_autofree char *name = g_strdup_printf("find-%s%s", find->failure->id.text, find->suffix);
  return input_attempt_path(triage, input, name);
}

bool finds_confirm(const Triage *triage, const Input *input, GError **error) {
  GPtrArray *finds = input->attempt->finds;
  for (guint i = finds->len; i-- > 0;) {
    const Witness *find = finds->pdata[i];
    g_autoptr(Command) command = command_parse(as_words(find->command));
    Request request = {
        .command = command, .text = find->text, .suffix = find->suffix, .start = START_COLD};
    g_autoptr(Response) response = runner_run(triage->runner, &request, error);
    if (!response)
      return false;
    g_autofree char *path = stored_path(triage, input, find);
    if (!digest_equal(&failure_new(response, input->result.target)->id, &find->failure->id))
      g_ptr_array_remove_index(finds, i);
    else if (!stored_write_bytes(path, find->text, error))
      return false;
  }
  return true;
}

char *find_name(const Witness *find) {
  return g_strdup_printf("finds/%s%s", find->failure->id.text, find->suffix);
}

bool find_publish(const Triage *triage, const Input *input, const Witness *find, GError **error) {
  g_autofree char *path = stored_path(triage, input, find);
  g_autoptr(GBytes) candidate = file_read(path, MAX_INPUT_BYTES, error);
  if (!candidate)
    return false;
  g_autoptr(Command) command = command_parse(as_words(find->command));
  // A wrapper stays out, so that the line starts with the llc or opt that triage looks for.
  g_ptr_array_remove_range(command->program, 0, command->program->len - 1);
  g_autofree char *line = lit_command(command);
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%s RUN: not %s%s\n", is_ir_name(path) ? ";" : "#",
                  g_str_has_prefix(find->failure->signature, "exit") ? "" : "--crash ", line);
  g_string_append_len(text, g_bytes_get_data(candidate, NULL), (gssize)g_bytes_get_size(candidate));
  g_autoptr(GBytes) content = g_string_free_to_bytes(text);
  g_autofree char *name = find_name(find);
  return publish(triage, name, content, error);
}
