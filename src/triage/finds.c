#include "triage/finds.h"

#include "stages/front/input_kind.h"
#include "triage/bucket.h"

void find_add(Attempt *attempt, const Command *command, GBytes *candidate,
              const Response *response) {
  const Find find = {.failure = failure_new(response),
                     .command = command_words(command),
                     .is_ir = input_kind(candidate) == INPUT_IR,
                     .text = g_bytes_ref(candidate)};
  g_array_append_val(attempt->finds, find);
}

char *find_path(const Triage *triage, const Input *input, const Find *find) {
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
    g_autoptr(Failure) failure = failure_new(response);
    g_autofree char *path = find_path(triage, input, find);
    if (!digest_equal(&failure->id, &find->failure->id))
      g_array_remove_index(attempt->finds, i);
    else if (!stored_write_bytes(path, find->text, error))
      return false;
  }
  return true;
}
