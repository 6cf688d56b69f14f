#include "stages/blame/blame.h"

#include "base/error.h"
#include "ir/tools.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "stages/blame/leave_out.h"
#include "stages/blame/suspects.h"
#include "stages/printed_mir.h"
#include "stages/start.h"
#include "stages/target_flags.h"
#include "text/source.h"

void blame_free(Blame *blame) {
  if (!blame)
    return;
  g_strfreev(blame->functions);
  g_free(blame->pass);
  g_strfreev(blame->hiding);
  commands_clear(&blame->commands);
  g_bytes_unref(blame->ir);
  g_bytes_unref(blame->before);
  g_bytes_unref(blame->after);
  g_free(blame);
}

static GStrv flagged_names(const char *const *names, const bool *flags, bool wanted) {
  g_autoptr(GStrvBuilder) chosen = g_strv_builder_new();
  for (size_t i = 0; names[i]; i++)
    if (flags[i] == wanted)
      g_strv_builder_add(chosen, names[i]);
  return g_strv_builder_end(chosen);
}

// IR is split in two modules, one for each command.
typedef struct {
  Checker *checker;
  const Commands *commands;
  GBytes *ir;
  GStrv functions;
} Program;

// Sets `*chosen` to the IR of those functions, and returns the good object of all else.
static GBytes *split(const Program *program, const char *const *functions, GBytes **chosen) {
  g_autoptr(GBytes) rest = NULL;
  if (!ir_split("input", program->ir, functions, chosen, &rest, NULL))
    return NULL;
  return checker_compile(program->checker, program->commands->reference, rest, &IR_LANGUAGE, false);
}

static Behaviour try_names(const Program *program, const char *const *functions) {
  g_autoptr(GBytes) chosen = NULL;
  g_autoptr(GBytes) good = split(program, functions, &chosen);
  g_autoptr(GBytes) bad = good ? checker_compile(program->checker, program->commands->command,
                                                 chosen, &IR_LANGUAGE, false)
                               : NULL;
  return checker_check(program->checker, bad, good);
}

static Behaviour try_functions(const bool *bad, void *data) {
  const Program *program = data;
  g_auto(GStrv) names = flagged_names(as_words(program->functions), bad, true);
  return try_names(program, as_words(names));
}

static void blame_in_ir(Checker *checker, GBytes *ir, Blame *blame) {
  g_auto(GStrv) names = ir_defined_functions("input", ir, &checker->error);
  Program program = {checker, &blame->commands, ir, names};
  runner_enter(checker->runner, "finding the function");
  g_autofree bool *guilty =
      names ? find_guilty(checker, g_strv_length(names), try_functions, &program) : NULL;
  if (!guilty)
    return;
  blame->functions = flagged_names(as_words(names), guilty, true);
  g_auto(GStrv) others = flagged_names(as_words(names), guilty, false);
  blame->has_others = *others && try_names(&program, as_words(others)) == MISBEHAVES;
  if (try_names(&program, as_words(blame->functions)) != MISBEHAVES)
    checker_fail_flaky(checker);
  g_autoptr(GBytes) rest = split(&program, as_words(blame->functions), &blame->ir);
  Sample sample = {blame->ir, &IR_LANGUAGE};
  runner_enter(checker->runner, "finding the pass");
  if (rest && !find_pass(checker, blame->commands.command, sample, rest, blame))
    blame->after =
        mir_at(checker->runner, blame->commands.command, (Place){"after", "finalize-isel"},
               sample.text, sample.language->suffix, &checker->error);
}

// MIR cannot be split, so there the pass is found first. It is then run on some functions only.
typedef struct {
  Checker *checker;
  const Command *resumption;
  const Module *before;
  const Module *after;
} PassEffect;

static Behaviour try_machine_functions(const bool *bad, void *data) {
  const PassEffect *effect = data;
  g_autoptr(Module) mixed = module_clone(effect->after);
  for (size_t i = 0; i < module_length(mixed); i++)
    if (!bad[i]) {
      function_unref(module_at(mixed, i));
      mixed->functions->pdata[i] = (void *)function_ref(module_at(effect->before, i));
    }
  g_autoptr(GBytes) text = module_print(mixed);
  g_autoptr(GBytes) object =
      checker_compile(effect->checker, effect->resumption, text, &MIR_LANGUAGE, false);
  return checker_check(effect->checker, object, NULL);
}

static GBytes *print_flagged(const Module *module, const bool *flags) {
  g_autoptr(Module) part = module_clone(module);
  for (guint i = part->functions->len; i-- > 0;)
    if (!flags[i])
      g_ptr_array_remove_index(part->functions, i);
  return module_print(part);
}

static void blame_in_mir(Checker *checker, GBytes *mir, Blame *blame) {
  Sample sample = {mir, &MIR_LANGUAGE};
  runner_enter(checker->runner, "finding the pass");
  const char *point = find_pass(checker, blame->commands.command, sample, NULL, blame);
  g_autoptr(Module) before = point && blame->before && blame->after
                                 ? module_parse("", blame->before, &checker->error)
                                 : NULL;
  g_autoptr(Module) after = before ? module_parse("", blame->after, &checker->error) : NULL;
  if (!after || module_length(after) != module_length(before))
    return;
  g_autoptr(Command) resumption = starting_at(blame->commands.command, "start-after", point);
  runner_enter(checker->runner, "finding the function");
  g_autofree bool *guilty = find_guilty(checker, module_length(after), try_machine_functions,
                                        &(PassEffect){checker, resumption, before, after});
  if (!guilty)
    return;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (size_t i = 0; i < module_length(after); i++)
    if (guilty[i])
      g_strv_builder_add(names, module_at(after, i)->name->text);
  blame->functions = g_strv_builder_end(names);
  g_bytes_unref(blame->before);
  g_bytes_unref(blame->after);
  blame->before = print_flagged(before, guilty);
  blame->after = print_flagged(after, guilty);
}

// From MIR there is no good command by default, since -O0 has other passes to start at.
static bool prepare_commands(Runner *runner, Beginning *beginning, GError **error) {
  Commands *commands = &beginning->commands;
  if (!commands->reference && beginning->language == &IR_LANGUAGE) {
    commands->reference = command_copy(commands->command);
    command_remove(commands->reference, "O?");
    command_set(commands->reference, "O0", NULL);
  }
  for (size_t i = 0; i < commands_count(commands); i++) {
    Command *command = commands_at(commands, i);
    if (command->kind != COMMAND_LLC)
      return fail(error, ERROR_USAGE, "blame needs an llc or a compiler, not %s",
                  command_program(command));
    command_tidy(command, false);
    command_remove(command, "filetype");
    target_flags_name_triple(runner, command, beginning->text);
  }
  return true;
}

Blame *blame(Runner *runner, const BlameConfig *config, GError **error) {
  g_auto(Beginning) beginning = {0};
  if (!begin(runner, &config->build, true, &beginning, error) ||
      !prepare_commands(runner, &beginning, error))
    return NULL;
  g_autoptr(Blame) result = g_new0(Blame, 1);
  result->commands = commands_copy(&beginning.commands);
  g_autofree char *script = script_path(config->check);
  g_auto(Checker) checker = {.runner = runner, .script = script};
  checker.folder = scratch_new(&checker.error);
  g_autoptr(GBytes) text = plain_text(beginning.text);
  const Command *reference = result->commands.reference;
  runner_enter(runner, "checking both builds");
  g_autoptr(GBytes) good =
      reference ? checker_compile(&checker, reference, text, beginning.language, true) : NULL;
  g_autoptr(GBytes) bad =
      checker_compile(&checker, result->commands.command, text, beginning.language, true);
  if (checker_calibrate(&checker, good, bad))
    (beginning.language == &IR_LANGUAGE ? blame_in_ir : blame_in_mir)(&checker, text, result);
  result->checks = checker.checks;
  if (!checker.error)
    return g_steal_pointer(&result);
  g_propagate_error(error, g_steal_pointer(&checker.error));
  return NULL;
}
