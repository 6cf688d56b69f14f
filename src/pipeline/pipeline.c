#include "pipeline/pipeline.h"

#include "base/error.h"
#include "base/files.h"
#include "exec/command.h"
#include "pipeline/advice.h"
#include "pipeline/clang.h"
#include "pipeline/locate.h"
#include "pipeline/stages.h"
#include "pipeline/target_flags.h"
#include "report/llc_version.h"

enum { MAX_NARROWING_ROUNDS = 4 };

void reproducer_free(Reproducer *reproducer) {
  if (!reproducer)
    return;
  g_clear_pointer(&reproducer->reduction, reduction_free);
  g_strfreev(reproducer->command);
  g_free(reproducer);
}

bool pipeline_starts_from_mir(const ReduceConfig *config) {
  return !starts_from_clang(config) && input_kind(config->input) == INPUT_MIR;
}

static Reproducer *reduce_as_typed(const ReduceConfig *config, GError **error) {
  Reduction *reduction = reduce(config, error);
  if (!reduction)
    return NULL;
  Reproducer *reproducer = g_new(Reproducer, 1);
  *reproducer = (Reproducer){reduction, g_strdupv((GStrv)config->test.command)};
  return reproducer;
}

// IR from clang or from a pipe exists nowhere else, so it is saved beside the output.
static char *ir_file(const Probe *probe, Module module) {
  const ReduceConfig *config = probe->config;
  if (module.content == config->input && g_file_test(config->name, G_FILE_TEST_IS_REGULAR))
    return g_strdup(config->name);
  char *path = g_strconcat(config->output ? config->output : "reduced.mir", ".input",
                           input_suffix(module.kind), NULL);
  if (config->output)
    file_replace(path, module.content, NULL);
  return path;
}

static GBytes *first_mir(Probe *probe, LlcCommand *command, Module module) {
  g_autoptr(LlcCommand) typed = llc_command_copy(command);
  g_autofree char *why_not = NULL;
  target_flags_lift(probe, command, module);
  if (module.kind == INPUT_MIR)
    return g_bytes_ref(module.content);
  GBytes *mir = locate_failure(probe, command, module, &why_not);
  if (mir) {
    g_autofree char *selection = flags_join(command->selection, " ");
    note(&probe->config->test.notes, NOTE_INFO, "reproduced from MIR with %s", selection);
  } else if (!probe->error) {
    g_autofree char *path = ir_file(probe, module);
    g_autofree char *advice = advice_llvm_reduce(probe, typed, path);
    fail(&probe->error, ERROR_NOT_INTERESTING, "%s. Reduce the IR instead:\n  %s", why_not, advice);
  }
  return mir;
}

// Less MIR needs fewer passes and flags, and those can in turn need less MIR.
static void reduce_and_narrow(Probe *probe, Stages *stages, LlcCommand *command, GBytes *input) {
  g_autoptr(GBytes) mir = g_bytes_ref(input);
  for (int round = 0; !probe->error && stages_reduce(stages, command, mir, &probe->error) &&
                      round < MAX_NARROWING_ROUNDS;
       round++) {
    g_autoptr(LlcCommand) before = llc_command_copy(command);
    g_bytes_unref(mir);
    mir = locate_failure(probe, command, (Module){stages_text(stages), INPUT_MIR}, NULL);
    target_flags_narrow(probe, command, (Module){mir, INPUT_MIR});
    if (llc_command_equal(command, before))
      return;
  }
}

static LlcCommand *learn_failure(Probe *probe, Module *module, GBytes **ir) {
  const ReduceConfig *config = probe->config;
  if (starts_from_clang(config)) {
    LlcCommand *command = clang_to_llc(probe, ir);
    *module = (Module){*ir, INPUT_IR};
    return command;
  }
  *module = (Module){config->input, input_kind(config->input)};
  bool has_patterns = config->test.match || config->test.no_match;
  g_autoptr(LlcCommand) command = llc_command_parse(config->test.command, has_patterns);
  return probe_learn(probe, command, *module) ? g_steal_pointer(&command) : NULL;
}

static Reproducer *reduce_in_stages(const ReduceConfig *config, GError **error) {
  g_autoptr(Probe) probe = probe_new(config, error);
  if (!probe)
    return NULL;
  g_autoptr(Stages) stages = stages_new(probe);
  g_autoptr(GBytes) ir = NULL;
  Module module = {0};
  g_autoptr(LlcCommand) command = learn_failure(probe, &module, &ir);
  g_autoptr(GBytes) mir = command ? first_mir(probe, command, module) : NULL;
  if (mir)
    reduce_and_narrow(probe, stages, command, mir);
  if (probe->error)
    g_propagate_error(error, g_steal_pointer(&probe->error));
  return stages_finish(stages);
}

// The words of any other program cannot be taken for llc's flags.
static bool runs_llc(const char *const *command) {
  return command && is_llc_name(command[llc_position(command)]);
}

Reproducer *pipeline_reduce(const ReduceConfig *config, bool narrow, GError **error) {
  const char *const *command = config->test.command;
  if (pipeline_starts_from_mir(config)) {
    if (narrow && runs_llc(command))
      return reduce_in_stages(config, error);
    if (narrow && command)
      note(&config->test.notes, NOTE_INFO, "%s is not an llc, so the command is kept as it is",
           command[0]);
    return reduce_as_typed(config, error);
  }
  if (command || starts_from_clang(config))
    return reduce_in_stages(config, error);
  fail(error, ERROR_USAGE,
       "%s is not MIR: give the failing command after --, or reduce IR with llvm-reduce",
       config->name);
  return NULL;
}
