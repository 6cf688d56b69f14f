#include "pipeline/stages.h"

#include "base/error.h"
#include "base/files.h"

struct Stages {
  const Probe *probe;
  GHashTable *said; // every note so far: each stage would repeat them
  size_t runs;      // of the stages that have ended
  double offset;    // when the stage at work began
  Reproducer *best;
};

Stages *stages_new(const Probe *probe) {
  Stages *stages = g_new0(Stages, 1);
  stages->probe = probe;
  stages->said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return stages;
}

void stages_free(Stages *stages) {
  if (!stages)
    return;
  g_hash_table_unref(stages->said);
  reproducer_free(stages->best);
  g_free(stages);
}

static void say_once(NoteLevel level, const char *text, void *data) {
  Stages *stages = data;
  if (level == NOTE_DETAIL || g_hash_table_add(stages->said, g_strdup(text)))
    note(&stages->probe->config->test.notes, level, "%s", text);
}

static void show_total(const Progress *progress, void *data) {
  const Stages *stages = data;
  const ReduceConfig *config = stages->probe->config;
  Progress total = *progress;
  total.runs += stages->runs + stages->probe->runs;
  total.seconds += stages->offset;
  if (config->progress)
    config->progress(&total, config->progress_data);
}

// Makes `later` the account of both stages.
static void add_earlier(Reduction *later, const Reduction *earlier) {
  later->before = earlier->before;
  g_array_prepend_vals(later->history, earlier->history->data, earlier->history->len);
  for (size_t i = 0; i < MIN(later->passes->len, earlier->passes->len); i++) {
    PassStatistics *sum = &g_array_index(later->passes, PassStatistics, i);
    const PassStatistics *part = &g_array_index(earlier->passes, PassStatistics, i);
    sum->candidates += part->candidates;
    sum->cache_hits += part->cache_hits;
    sum->invalid += part->invalid;
    sum->accepted += part->accepted;
    sum->seconds += part->seconds;
    sum->bytes_removed += part->bytes_removed;
  }
}

static void adopt(Stages *stages, Reproducer *next) {
  GArray *history = next->reduction->history;
  for (size_t i = 0; i < history->len; i++)
    g_array_index(history, Milestone, i).seconds += stages->offset;
  if (stages->best)
    add_earlier(next->reduction, stages->best->reduction);
  reproducer_free(stages->best);
  stages->best = next;
}

// A later stage may start from larger MIR than the result so far, so it does not write the output
// as it goes.
static Reproducer *run_stage(Stages *stages, const LlcCommand *command, GBytes *mir,
                             GError **error) {
  g_autoptr(Reproducer) next = g_new0(Reproducer, 1);
  next->command = llc_command_words(command);
  ReduceConfig config = *stages->probe->config;
  config.input = mir;
  config.test.command = (const char *const *)next->command;
  config.test.llc = NULL;
  config.test.llc_arguments = NULL;
  config.test.notes = (Notes){say_once, stages};
  config.progress = show_total;
  config.progress_data = stages;
  if (stages->best)
    config.output = NULL;
  stages->offset = probe_seconds(stages->probe);
  if (config.time_limit > 0)
    config.time_limit = MAX(config.time_limit - stages->offset, 1e-3);
  next->reduction = reduce(&config, error);
  if (!next->reduction)
    return NULL;
  stages->runs += next->reduction->runs;
  return g_steal_pointer(&next);
}

bool stages_reduce(Stages *stages, const LlcCommand *command, GBytes *mir, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(Reproducer) next = run_stage(stages, command, mir, &cause);
  const ReduceConfig *config = stages->probe->config;
  bool is_first = !stages->best;
  bool finished = next && !cause && !next->reduction->out_of_time;
  if (next && (is_first || finished ||
               next->reduction->after.bytes <= stages->best->reduction->after.bytes)) {
    adopt(stages, g_steal_pointer(&next));
    if (!is_first && config->output)
      file_replace(config->output, stages_text(stages), cause ? NULL : &cause);
  } else if (!is_first && !next && cause->code != ERROR_STOPPED) {
    note(&config->test.notes, NOTE_WARNING, "cannot narrow the command: %s", cause->message);
    return false;
  }
  if (!cause)
    return finished;
  g_propagate_error(error, g_steal_pointer(&cause));
  return false;
}

GBytes *stages_text(const Stages *stages) {
  return stages->best->reduction->text;
}

Reproducer *stages_finish(Stages *stages) {
  if (stages->best) {
    Reduction *reduction = stages->best->reduction;
    reduction->runs = stages->runs + stages->probe->runs;
    reduction->seconds = probe_seconds(stages->probe);
    reduction->out_of_time |= !probe_has_time(stages->probe);
  }
  return g_steal_pointer(&stages->best);
}
