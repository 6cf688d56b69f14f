#include "stages/outputs.h"

#include "base/files.h"
#include "base/owned.h"

static GBytes *bytes_for(const Work *work, const Reproducer *reproducer, const char *path) {
  const PipelineConfig *config = work->config;
  return path && (path == config->ir_output || config->marks_output)
             ? owned_mark(reproducer->text, reproducer->file->comment)
             : g_bytes_ref(reproducer->text);
}

static bool save(Work *work, const Reproducer *reproducer, const char *path) {
  g_autoptr(GBytes) bytes = bytes_for(work, reproducer, path);
  return file_replace(path, bytes, work->error ? NULL : &work->error);
}

// IR that is confirmed may not fail as a MIR document, so that needs a run of its own before it
// replaces the user's input.
static void update_document(Work *work, const Reproducer *ir, bool is_new) {
  const PipelineConfig *config = work->config;
  g_auto(Reproducer) document = reproducer_as_document(ir);
  if (!config->in_place || (is_new && confirm(work, &document, config->output, START_COLD)))
    reproducer_replace(&work->reproduction->mir, reproducer_copy(&document));
}

void outputs_update(Work *work, const Reproducer *reproducer) {
  const PipelineConfig *config = work->config;
  Reproduction *reproduction = work->reproduction;
  bool is_ir = reproducer->file == &IR_LANGUAGE;
  Reproducer *place = is_ir ? &reproduction->ir : &reproduction->mir;
  bool is_new = !place->text || !g_bytes_equal(place->text, reproducer->text);
  reproducer_replace(place, reproducer_copy(reproducer));
  if (is_ir && !config->ir_result)
    update_document(work, place, is_new);
  bool result_is_ir = config->ir_result && reproduction->ir.text;
  reproduction->result = result_is_ir ? &reproduction->ir : &reproduction->mir;
  if (!is_new)
    return;
  g_array_append_vals(reproduction->statistics.history,
                      &(Milestone){runner_seconds(work->runner), reproducer->after}, 1);
  if (is_ir && config->ir_output)
    save(work, place, config->ir_output);
  if (config->output && !file_is_stream(config->output) && (is_ir || !result_is_ir))
    save(work, reproduction->result, config->output);
}

void outputs_close(Work *work, const char *path) {
  Reproduction *reproduction = work->reproduction;
  Reproducer *result = (Reproducer *)reproduction->result;
  if (!path || !save(work, result, path))
    return;
  reproduction->path = path;
  if (file_is_stream(path))
    return;
  // What is said of the result holds for its file.
  Commands commands = commands_for_file(result, path);
  commands_replace(&result->commands, &commands);
  g_autoptr(GBytes) bytes = bytes_for(work, result, path);
  result->after.bytes = g_bytes_get_size(bytes);
  GArray *history = reproduction->statistics.history;
  g_array_index(history, Milestone, history->len - 1).size = result->after;
}

const char *outputs_path_for(const Work *work, const Reproducer *reproducer) {
  const PipelineConfig *config = work->config;
  const char *paths[] = {config->output, config->ir_output};
  if (config->in_place && reproducer->file == &MIR_LANGUAGE && !work->reproduction->ir.text)
    return config->output;
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
    if (paths[i] && g_str_has_suffix(paths[i], reproducer->file->suffix))
      return paths[i];
  return NULL;
}

bool confirm(Work *work, const Reproducer *reproducer, const char *path, Start start) {
  g_autofree char *name = path ? g_path_get_basename(path) : NULL;
  g_autoptr(GBytes) bytes = bytes_for(work, reproducer, path);
  g_auto(Commands) commands = commands_for_file(reproducer, name ? name : reproducer->file->suffix);
  Setup setup = criterion_setup(work->criterion, &commands, reproducer->file);
  g_autoptr(Oracle) oracle = oracle_new(work->criterion, &setup, NULL);
  g_autoptr(Trial) trial = work->error ? NULL : oracle_start_confirming(oracle, bytes, name, start);
  return trial && trial_await(trial, &work->error) == VERDICT_INTERESTING;
}
