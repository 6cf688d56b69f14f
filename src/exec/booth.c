#include "exec/booth.h"

Booth *booth_new(const char *input_name, GError **error) {
  Scratch *folder = scratch_new(error);
  if (!folder)
    return NULL;
  Booth *booth = g_new(Booth, 1);
  *booth = (Booth){folder, g_strdup(input_name), NULL};
  return booth;
}

void booth_free(Booth *booth) {
  process_free(booth->process);
  scratch_free(booth->folder);
  g_free(booth->input_name);
  g_free(booth);
}

bool booth_start(Booth *booth, Launch launch, GBytes *input, GError **error) {
  g_autofree char *path = scratch_write(booth->folder, booth->input_name, input, error);
  if (!path)
    return false;
  g_autofree char *folder = scratch_path(booth->folder, NULL);
  launch.variables = (const char *[]){"TMPDIR", folder, NULL};
  booth->process = process_start(&launch, error);
  return booth->process != NULL;
}

bool booth_restart(const Booth *booth, const char *input_name, GBytes *input) {
  if (!g_str_equal(booth->input_name, input_name))
    return false;
  g_autofree char *path = scratch_write(booth->folder, input_name, input, NULL);
  return path && process_restart(booth->process);
}
