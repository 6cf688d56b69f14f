#include "triage/finds.h"

#include "stages/front/input_kind.h"
#include "triage/bucket.h"

typedef struct {
  Digest id;
  GBytes *candidate;
} Suspect;

struct Suspects {
  GArray *list; // of Suspect
};

static void clear_suspect(void *data) {
  g_bytes_unref(((Suspect *)data)->candidate);
}

Suspects *suspects_new(void) {
  Suspects *suspects = g_new(Suspects, 1);
  suspects->list = g_array_new(false, false, sizeof(Suspect));
  g_array_set_clear_func(suspects->list, clear_suspect);
  return suspects;
}

void suspects_free(Suspects *suspects) {
  g_array_unref(suspects->list);
  g_free(suspects);
}

void suspects_add(const Signature *signature, GBytes *candidate, void *suspects) {
  GArray *list = ((Suspects *)suspects)->list;
  g_autofree char *line = signature_line(signature);
  const Digest id = digest_of_text(line);
  for (size_t i = 0; i < list->len; i++)
    if (digest_equal(&g_array_index(list, Suspect, i).id, &id))
      return;
  const Suspect suspect = {id, g_bytes_ref(candidate)};
  g_array_append_val(list, suspect);
}

char *find_path(const Triage *triage, const Input *input, const Find *find) {
  g_autofree char *name = g_strdup_printf("find-%s%s", find->failure->id.text, find_suffix(find));
  return input_attempt_path(triage, input, name);
}

bool suspects_confirm(Suspects *suspects, const Command *command, const Triage *triage,
                      const Input *input, Attempt *attempt, GError **error) {
  for (guint i = 0; i < suspects->list->len;) {
    const Suspect *suspect = &g_array_index(suspects->list, Suspect, i);
    Find find = {.is_ir = input_kind(suspect->candidate) == INPUT_IR};
    Request request = {.command = command,
                       .text = suspect->candidate,
                       .suffix = find_suffix(&find),
                       .start = START_COLD};
    g_autoptr(Response) response = runner_run(triage->runner, &request, error);
    if (!response)
      return false;
    g_autoptr(Failure) failure = failure_new(response);
    if (!digest_equal(&failure->id, &suspect->id)) {
      i++;
      continue;
    }
    find.failure = g_steal_pointer(&failure);
    find.command = command_words(command);
    g_array_append_val(attempt->finds, find);
    g_autofree char *path = find_path(triage, input, &find);
    if (!stored_write_bytes(path, suspect->candidate, error))
      return false;
    g_array_remove_index(suspects->list, i);
  }
  return true;
}
