#include "pipeline/probe.h"

#include "base/error.h"
#include "base/files.h"
#include "exec/command.h"
#include "oracle/explain.h"

#include <unistd.h>

// Tracing and printing slow llc down, and a probe that ends too soon sends the search astray.
enum { TIMEOUT_FACTOR = 10, LEAST_TIMEOUT = 10 };

Probe *probe_new(const ReduceConfig *config, GError **error) {
  g_autoptr(Probe) probe = g_new0(Probe, 1);
  const OracleConfig *test = &config->test;
  probe->config = config;
  probe->options = (RunOptions){
      .timeout = test->timeout, .memory_limit = test->memory_limit, .stop = test->stop};
  probe->began = g_get_monotonic_time();
  probe->test = *test;
  probe->test.input_name = config->name;
  probe->criterion = criterion_new(&probe->test, error);
  probe->scratch = probe->criterion ? scratch_new(error) : NULL;
  return probe->scratch ? g_steal_pointer(&probe) : NULL;
}

void probe_free(Probe *probe) {
  if (!probe)
    return;
  g_clear_pointer(&probe->scratch, scratch_free);
  g_clear_pointer(&probe->criterion, criterion_free);
  g_strfreev(probe->learned_command);
  g_clear_error(&probe->error);
  g_free(probe);
}

Run *probe_run_words(Probe *probe, const char *const *argv) {
  if (probe->error)
    return NULL;
  g_autofree char *line = command_to_line(argv);
  note(&probe->test.notes, NOTE_DETAIL, "running %s", line);
  probe->runs++;
  return run_command(argv, &probe->options, &probe->error);
}

static char *module_path(const Probe *probe, Module module) {
  g_autofree char *name = g_strconcat("input", input_suffix(module.kind), NULL);
  return scratch_path(probe->scratch, name);
}

Run *probe_run(Probe *probe, const LlcCommand *command, Module module) {
  g_autofree char *path = module_path(probe, module);
  if (probe->error || !file_replace(path, module.content, &probe->error))
    return NULL;
  g_auto(GStrv) words = llc_command_words(command);
  g_auto(GStrv) argv = command_with_input((const char *const *)words, path);
  return probe_run_words(probe, (const char *const *)argv);
}

GBytes *probe_output(Probe *probe, const LlcCommand *command, Module module) {
  g_autofree char *path = scratch_path(probe->scratch, "output");
  unlink(path);
  g_autoptr(LlcCommand) writer = llc_command_copy(command);
  writer->output = path;
  g_autoptr(Run) run = probe_run(probe, writer, module);
  g_autoptr(GBytes) output =
      run && run_succeeded(run) ? file_read(path, MAX_INPUT_BYTES, NULL) : NULL;
  if (!output)
    return NULL;
  // llc names the module after our copy, whose folder differs from run to run.
  GString *text = g_string_new(g_bytes_get_data(output, NULL));
  g_autofree char *copy = module_path(probe, module);
  g_string_replace(text, copy, "input", 0);
  return g_string_free_to_bytes(text);
}

static bool learn_from(Probe *probe, const Run *run, Module module, GError **error) {
  bool learned = criterion_learn(probe->criterion, run, error);
  probe->signature = criterion_signature(probe->criterion);
  if (learned && module.kind != INPUT_MIR && probe->signature->while_reading)
    return fail(error, ERROR_INPUT, "llc cannot read the input");
  return learned;
}

static void refuse(Probe *probe, Run *run, Module module) {
  g_autofree char *path = module_path(probe, module);
  g_string_replace(run->err, path, probe->config->name, 0);
  explain_refusal(&probe->test, run, &probe->error);
}

bool probe_learn(Probe *probe, const LlcCommand *command, Module module) {
  probe->learned_command = llc_command_words(command);
  probe->test.command = (const char *const *)probe->learned_command;
  for (size_t attempt = 1; !probe->error; attempt++) {
    g_autoptr(Run) run = probe_run(probe, command, module);
    bool is_last = attempt >= probe->test.repeat;
    if (run && learn_from(probe, run, module, is_last ? &probe->error : NULL)) {
      if (probe->options.timeout == 0)
        probe->options.timeout = MAX(TIMEOUT_FACTOR * run->cpu_seconds, LEAST_TIMEOUT);
      return true;
    }
    if (run && is_last)
      refuse(probe, run, module);
  }
  return false;
}

// A pattern may match the complaint of an llc that never got as far as the bug.
bool probe_reproduces(Probe *probe, const LlcCommand *command, Module module) {
  for (size_t attempt = 0; attempt < MAX(probe->test.repeat, 1); attempt++) {
    g_autoptr(Run) run = probe_run(probe, command, module);
    if (!run)
      return false;
    Judgement judgement = criterion_judge(probe->criterion, run, NULL);
    if (judgement.accepted)
      return (judgement.reading == READING_FAILED) == probe->signature->while_reading;
  }
  return false;
}

double probe_seconds(const Probe *probe) {
  return (double)(g_get_monotonic_time() - probe->began) / G_USEC_PER_SEC;
}

bool probe_has_time(const Probe *probe) {
  return probe->config->time_limit == 0 || probe_seconds(probe) < probe->config->time_limit;
}

bool probe_can_continue(const Probe *probe) {
  return !probe->error && probe_has_time(probe);
}
