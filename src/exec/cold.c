#include "exec/cold.h"

#include "base/files.h"
#include "exec/linux/machine.h"

struct ColdPlace {
  GStrv argv; // as the spec has it
  RunOptions options;
  bool calls; // its llc is a stand-in
  Scratch *folder;
  Process *process;
};

static bool write_input(const ColdPlace *place, const JobSpec *spec, GError **error) {
  g_autofree char *path =
      spec->input ? scratch_write(place->folder, spec->input_name, spec->input, error) : NULL;
  return path || !spec->input;
}

static bool launch(ColdPlace *place, const JobSpec *spec, const StandIns *stand_ins,
                   GError **error) {
  g_autofree char *folder = scratch_path(place->folder, NULL);
  g_auto(GStrv) argv = words_in_folder(spec->argv, folder);
  place->process = process_start(&(Launch){.path = spec->path,
                                           .argv = (const char *const *)argv,
                                           .stand_ins = stand_ins,
                                           .options = spec->options,
                                           .folder = place->folder},
                                 error);
  return place->process != NULL;
}

ColdPlace *cold_start(const JobSpec *spec, const StandIns *stand_ins, GError **error) {
  ColdPlace *place = g_new(ColdPlace, 1);
  *place = (ColdPlace){.argv = g_strdupv((GStrv)spec->argv),
                       .options = spec->options,
                       .calls = spec->warmth == WARM_CALLS,
                       .folder = scratch_new(error)};
  if (!place->folder || !write_input(place, spec, error) || !launch(place, spec, stand_ins, error))
    g_clear_pointer(&place, cold_free);
  return place;
}

void cold_free(ColdPlace *place) {
  process_free(place->process);
  scratch_free(place->folder);
  g_strfreev(place->argv);
  g_free(place);
}

bool cold_is_for(const ColdPlace *place, const JobSpec *spec) {
  const RunOptions *own = &place->options;
  return g_strv_equal((const char *const *)place->argv, spec->argv) &&
         place->calls == (spec->warmth == WARM_CALLS) &&
         own->memory_limit == spec->options.memory_limit &&
         own->debugging == spec->options.debugging && own->sanitized == spec->options.sanitized &&
         own->guarded == spec->options.guarded;
}

bool cold_restart(ColdPlace *place, const JobSpec *spec) {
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
