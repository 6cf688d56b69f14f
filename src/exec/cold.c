#include "exec/cold.h"

#include "base/files.h"
#include "exec/linux/descriptors.h"
#include "exec/linux/machine.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// The kernel ends a lease by itself after 45 seconds, or as few as an administrator has chosen.
enum { LONGEST_WAIT = 2 * G_USEC_PER_SEC };

struct ColdPlace {
  GStrv argv; // as the spec has it
  RunOptions options;
  Scratch *folder;
  Process *process;
  int leased_input; // of a run that was started ahead, and still waits; else -1
  gint64 made;
};

static ColdPlace *place_new(const JobSpec *spec, GError **error) {
  ColdPlace *place = g_new(ColdPlace, 1);
  *place = (ColdPlace){.argv = g_strdupv((GStrv)spec->argv),
                       .options = spec->options,
                       .folder = scratch_new(error),
                       .leased_input = -1,
                       .made = g_get_monotonic_time()};
  return place;
}

static bool write_input(const ColdPlace *place, const JobSpec *spec, GError **error) {
  g_autofree char *path =
      spec->input ? scratch_write(place->folder, spec->input_name, spec->input, error) : NULL;
  return path || !spec->input;
}

static bool launch(ColdPlace *place, const JobSpec *spec, GError **error) {
  g_autofree char *folder = scratch_path(place->folder, NULL);
  g_auto(GStrv) argv = words_in_folder(spec->argv, folder);
  place->process = process_start(&(Launch){.path = spec->path,
                                           .argv = (const char *const *)argv,
                                           .variables = (const char *[]){"TMPDIR", folder, NULL},
                                           .options = spec->options,
                                           .folder = place->folder},
                                 error);
  return place->process != NULL;
}

ColdPlace *cold_start(const JobSpec *spec, GError **error) {
  ColdPlace *place = place_new(spec, error);
  if (!place->folder || !write_input(place, spec, error) || !launch(place, spec, error))
    g_clear_pointer(&place, cold_free);
  return place;
}

// Whoever opens a leased file waits until the lease is given up. The file is left without an owner,
// who would be sent SIGIO then.
static bool lease_input(ColdPlace *place, const JobSpec *spec) {
  g_autofree char *path = scratch_path(place->folder, spec->input_name);
  place->leased_input = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  return fcntl(place->leased_input, F_SETLEASE, F_WRLCK) == 0 &&
         fcntl(place->leased_input, F_SETOWN, 0) == 0;
}

ColdPlace *cold_start_ahead(const JobSpec *spec) {
  ColdPlace *place = place_new(spec, NULL);
  if (!place->folder || !lease_input(place, spec) || !launch(place, spec, NULL))
    g_clear_pointer(&place, cold_free);
  return place;
}

static bool release_input(ColdPlace *place, GBytes *input) {
  size_t size = 0;
  const char *data = g_bytes_get_data(input, &size);
  if (write(place->leased_input, data, size) != (ssize_t)size ||
      g_get_monotonic_time() - place->made > LONGEST_WAIT ||
      fcntl(place->leased_input, F_SETLEASE, F_UNLCK) != 0)
    return false;
  clear_descriptor(&place->leased_input);
  return true;
}

void cold_free(ColdPlace *place) {
  process_free(place->process);
  clear_descriptor(&place->leased_input);
  scratch_free(place->folder);
  g_strfreev(place->argv);
  g_free(place);
}

bool cold_is_for(const ColdPlace *place, const JobSpec *spec) {
  const RunOptions *own = &place->options;
  return g_strv_equal((const char *const *)place->argv, spec->argv) &&
         own->memory_limit == spec->options.memory_limit &&
         own->debugging == spec->options.debugging && own->sanitized == spec->options.sanitized;
}

bool cold_restart(ColdPlace *place, const JobSpec *spec) {
  if (place->leased_input >= 0)
    return release_input(place, spec->input);
  return write_input(place, spec, NULL) && process_restart(place->process);
}

Process *cold_process(const ColdPlace *place) {
  return place->process;
}

Run *cold_take_run(ColdPlace *place, const JobSpec *spec, GError **error) {
  Run *run = process_take_run(place->process, error);
  if (run && spec && spec->product) {
    g_autofree char *path = scratch_path(place->folder, spec->product);
    run->product = file_read(path, machine_input_limit(), NULL);
  }
  return run;
}

bool cold_clear(ColdPlace *place) {
  return scratch_empty(place->folder);
}
