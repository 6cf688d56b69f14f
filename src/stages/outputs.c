#include "stages/outputs.h"

#include "base/files.h"
#include "base/owned.h"

static GBytes *bytes_for(const Work *work, const Reproducer *reproducer, GBytes *text,
                         const char *path) {
  const PipelineConfig *config = work->config;
  return path && (path == config->ir_output || config->marks_output)
             ? owned_mark(text, reproducer->file->comment)
             : g_bytes_ref(text);
}

static bool save(Work *work, const Reproducer *reproducer, GBytes *text, const char *path) {
  g_autoptr(GBytes) bytes = bytes_for(work, reproducer, text, path);
  return file_replace(path, bytes, work->error ? NULL : &work->error);
}

// A command of our own making is printed only at the end. In case mir-reduce is killed before that,
// a draft names its command in a comment.
static void save_draft(Work *work, const Reproducer *draft, const char *path) {
  g_autoptr(GString) text =
      g_string_new_len(g_bytes_get_data(draft->text, NULL), (gssize)g_bytes_get_size(draft->text));
  if (draft->commands.command->tidy) {
    const Command *reference = draft->commands.reference;
    g_autofree char *first = command_line_for(draft, draft->commands.command, path);
    g_autofree char *second = reference ? command_line_for(draft, reference, path) : NULL;
    g_autofree char *line = g_strconcat(first, second ? " --vs " : NULL, second, NULL);
    g_string_append_printf(text, "%s Not finished. The command so far: %s\n", draft->file->comment,
                           g_strdelimit(line, "\r\n", ' '));
  }
  g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
  save(work, draft, bytes, path);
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
    save_draft(work, place, config->ir_output);
  if (config->output && !file_is_stream(config->output) && (is_ir || !result_is_ir))
    save_draft(work, reproduction->result, config->output);
}

void outputs_close(Work *work, const char *path) {
  Reproduction *reproduction = work->reproduction;
  Reproducer *result = (Reproducer *)reproduction->result;
  const char *ir_output = work->config->ir_output;
  if (ir_output && reproduction->ir.text)
    save(work, &reproduction->ir, reproduction->ir.text, ir_output);
  if (!path || !save(work, result, result->text, path))
    return;
  reproduction->path = path;
  if (file_is_stream(path))
    return;
  // What is said of the result holds for its file.
  Commands commands = commands_for_file(result, path);
  commands_replace(&result->commands, &commands);
  g_autoptr(GBytes) bytes = bytes_for(work, result, result->text, path);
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
  g_autoptr(GBytes) bytes = bytes_for(work, reproducer, reproducer->text, path);
  g_auto(Commands) commands = commands_for_file(reproducer, name ? name : reproducer->file->suffix);
  Setup setup = criterion_setup(work->criterion, &commands, reproducer->file);
  g_autoptr(Oracle) oracle = oracle_new(work->criterion, &setup, NULL);
  g_autoptr(Trial) trial = work->error ? NULL : oracle_start_confirming(oracle, bytes, name, start);
  return trial && trial_await(trial, &work->error) == VERDICT_INTERESTING;
}
