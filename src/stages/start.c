#include "stages/start.h"

#include "base/error.h"
#include "llc/find.h"
#include "stages/front/bitcode.h"
#include "stages/work.h"
#include "text/source.h"

void beginning_clear(Beginning *beginning) {
  commands_clear(&beginning->commands);
  g_bytes_unref(beginning->text);
  translation_free(beginning->translation);
}

static InputKind kind_of(const PipelineConfig *config) {
  return config->input ? input_kind(config->input) : INPUT_MIR;
}

bool starts_from_compiler(const PipelineConfig *config) {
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
  g_auto(GStrv) names = chosen ? words_join(WORDS(chosen), NULL) : llc_installed();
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
    GBytes *text = bitcode_as_text(runner, readers->pdata[i], config->input, false, &cause);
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

static bool begin_from_compiler(Runner *runner, const PipelineConfig *config, Want want,
                                Beginning *beginning, GError **error) {
  FrontConfig front = {.name = config->input ? config->name : NULL,
                       .input = config->input,
                       .words = config->command,
                       .llc = config->verifier.llc,
                       .llc_arguments = config->verifier.llc_arguments,
                       .want = want,
                       .match = config->test.match};
  Translation *translation = beginning->translation = front_translate(runner, &front, error);
  if (!translation)
    return false;
  front.words = config->reference;
  if (config->reference && front_is_compiler(config->reference) &&
      !(beginning->commands.reference = front_reference(runner, &front, translation, error)))
    return false;
  const Half *half = translation_half(translation);
  if (config->test.slow && translation->optimiser.ir &&
      seconds_of(runner, &translation->optimiser) > seconds_of(runner, half))
    half = &translation->optimiser;
  beginning->commands.command = command_copy(half->command);
  beginning->text = g_bytes_ref(half->ir);
  return true;
}

bool begin(Runner *runner, const PipelineConfig *config, Want want, Beginning *beginning,
           GError **error) {
  Commands *commands = &beginning->commands;
  beginning->language = pipeline_starts_from_mir(config) ? &MIR_LANGUAGE : &IR_LANGUAGE;
  if (starts_from_compiler(config)) {
    if (!begin_from_compiler(runner, config, want, beginning, error))
      return false;
  } else {
    commands->command = test_command(config);
    if (!runner_can_run(runner, commands->command, error))
      return false;
    beginning->text = kind_of(config) == INPUT_BITCODE
                          ? read_bitcode(runner, config, commands->command, error)
                          : g_bytes_ref(config->input);
  }
  if (config->test.debug_invariance)
    commands->reference = command_copy(commands->command);
  else if (config->reference && !commands->reference)
    commands->reference = command_parse(config->reference);
  g_auto(Source) source = {0};
  return beginning->text && source_init(&source, config->name, beginning->text, error) &&
         (!commands->reference || runner_can_run(runner, commands->reference, error));
}
