#include "stages/start.h"

#include "base/error.h"
#include "llc/find.h"
#include "stages/front/bitcode.h"

static InputKind kind_of(const PipelineConfig *config) {
  return config->input ? input_kind(config->input) : INPUT_MIR;
}

static bool starts_from_compiler(const PipelineConfig *config) {
  return (config->command && front_is_compiler(config->command)) ||
         (!config->script && !config->callback && kind_of(config) == INPUT_CRASH_SCRIPT);
}

bool pipeline_starts_from_mir(const PipelineConfig *config) {
  return !starts_from_compiler(config) && kind_of(config) == INPUT_MIR;
}

char *script_path(const char *name) {
  bool here = !strchr(name, '/') && g_file_test(name, G_FILE_TEST_IS_REGULAR);
  return g_strconcat(here ? "./" : "", name, NULL);
}

static Command *test_command(const PipelineConfig *config) {
  if (config->command)
    return command_parse(config->command);
  if (config->callback)
    return command_of_callback(config->callback, config->callback_data);
  g_autofree char *script = script_path(config->script);
  g_auto(GStrv) words = words_join(WORDS(script), config->script_arguments);
  return command_verbatim(as_words(words));
}

// The test's own llc or opt, or else each llc that might read the input.
static GPtrArray *bitcode_readers(const PipelineConfig *config, const Command *test) {
  GPtrArray *readers = g_ptr_array_new_with_free_func((GDestroyNotify)command_free);
  if (command_is_llvm(test)) {
    g_ptr_array_add(readers, command_copy(test));
    return readers;
  }
  const char *chosen = llc_chosen(config->verifier.llc);
  g_auto(GStrv) names = chosen ? words_join(WORDS(chosen), NULL) : tool_installed("llc");
  for (char **name = names; *name; name++) {
    g_auto(GStrv) words = words_join(WORDS(*name), config->verifier.llc_arguments);
    g_ptr_array_add(readers, command_parse_llc(as_words(words)));
  }
  return readers;
}

static GBytes *read_bitcode(Runner *runner, const PipelineConfig *config, const Command *test,
                            GError **error) {
  g_autoptr(GPtrArray) readers = bitcode_readers(config, test);
  g_autoptr(GError) cause = NULL;
  runner_enter(runner, "reading the bitcode");
  for (size_t i = 0; i < readers->len && !cause; i++) {
    GBytes *text = bitcode_as_text(runner, readers->pdata[i], config->input, &cause);
    if (text)
      return text;
  }
  if (cause)
    g_propagate_error(error, g_steal_pointer(&cause));
  else
    fail(error, ERROR_INPUT,
         "%s cannot read the bitcode %s, which may be damaged, newer or for another target",
         command_is_llvm(test) ? command_program(test) : "llc (see --llc)", config->name);
  return NULL;
}

// 0 if there is no such half, or it cannot be run.
static double seconds_of(Runner *runner, const Half *half) {
  Request request = {.command = half->command,
                     .text = half->ir,
                     .suffix = IR_LANGUAGE.suffix,
                     .purpose = PURPOSE_PROBE,
                     .start = START_COLD};
  g_autoptr(Response) response = half->ir ? runner_run(runner, &request, NULL) : NULL;
  return response ? run_seconds(response->run) : 0;
}

static GBytes *begin_from_compiler(Work *work, Want want, Commands *commands) {
  const PipelineConfig *config = work->config;
  Runner *runner = work->runner;
  FrontConfig front = {.name = config->input ? config->name : NULL,
                       .input = config->input,
                       .words = config->command,
                       .llc = config->verifier.llc,
                       .llc_arguments = config->verifier.llc_arguments,
                       .want = want,
                       .match = config->test.match};
  Translation *translation = work->translation = front_translate(runner, &front, &work->error);
  if (!translation)
    return NULL;
  front.words = config->reference;
  if (config->reference && front_is_compiler(config->reference) &&
      !(commands->reference = front_reference(runner, &front, translation, &work->error)))
    return NULL;
  const Half *half = translation_half(translation);
  if (config->test.slow && translation->optimiser.ir &&
      seconds_of(runner, &translation->optimiser) > seconds_of(runner, half))
    half = &translation->optimiser;
  commands->command = command_copy(half->command);
  return g_bytes_ref(half->ir);
}

static GBytes *begin_from_file(Work *work, Commands *commands) {
  const PipelineConfig *config = work->config;
  commands->command = test_command(config);
  if (!runner_can_run(work->runner, commands->command, &work->error))
    return NULL;
  if (kind_of(config) != INPUT_BITCODE)
    return g_bytes_ref(config->input);
  g_autoptr(GBytes) text = read_bitcode(work->runner, config, commands->command, &work->error);
  g_autoptr(Command) second = config->reference ? command_parse(config->reference) : NULL;
  if (!text || !second || !command_is_llvm(second))
    return g_steal_pointer(&text);
  // An older release may read the bitcode, but not the text that a newer one makes of it.
  g_autoptr(GBytes) reread = bitcode_as_text(work->runner, second, text, NULL);
  return reread ? g_steal_pointer(&text) : read_bitcode(work->runner, config, second, &work->error);
}

bool begin(Work *work, Want want, Reproducer *first) {
  const PipelineConfig *config = work->config;
  Commands *commands = &first->commands;
  g_autoptr(GBytes) text = starts_from_compiler(config) ? begin_from_compiler(work, want, commands)
                                                        : begin_from_file(work, commands);
  if (!text)
    return false;
  if (config->test.debug_invariance)
    commands->reference = command_copy(commands->command);
  else if (config->reference && !commands->reference)
    commands->reference = command_parse(config->reference);
  const Language *language = pipeline_starts_from_mir(config) ? &MIR_LANGUAGE : &IR_LANGUAGE;
  return (!commands->reference ||
          runner_can_run(work->runner, commands->reference, &work->error)) &&
         work_read(work, first, config->name, (Sample){text, language}, &work->error);
}
