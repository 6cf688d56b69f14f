#include "stages/blame/functions.h"

#include "base/error.h"
#include "ir/call/plain.h"
#include "ir/edit/isolate.h"
#include "ir/edit/split.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "stages/blame/suspects.h"
#include "stages/printed_mir.h"

void guilty_clear(Guilty *guilty) {
  g_strfreev(guilty->names);
  g_bytes_unref(guilty->code);
  g_bytes_unref(guilty->rest);
}

typedef struct {
  Checker *checker;
  const Commands *commands;
  GBytes *ir;
  GStrv functions;
  SplitKind kind;
} Program;

static GStrv flagged_names(const Program *program, const bool *flags, bool wanted) {
  g_autoptr(GStrvBuilder) chosen = g_strv_builder_new();
  for (size_t i = 0; program->functions[i]; i++)
    if (flags[i] == wanted)
      g_strv_builder_add(chosen, program->functions[i]);
  return g_strv_builder_end(chosen);
}

// Sets `*chosen` to the IR of those functions, and returns the good object of all else.
static GBytes *split(const Program *program, GStrv functions, GBytes **chosen) {
  g_autoptr(GBytes) rest = NULL;
  ir_split("", program->ir, as_words(functions), program->kind, chosen, &rest, NULL);
  return checker_compile(program->checker, program->commands->reference, rest, &IR_LANGUAGE);
}

static Behaviour try_names(const Program *program, GStrv functions) {
  g_autoptr(GBytes) chosen = NULL;
  g_autoptr(GBytes) good = split(program, functions, &chosen);
  return good
             ? checker_try(program->checker, program->commands->command, chosen, &IR_LANGUAGE, good)
             : CANNOT_TELL;
}

static Behaviour try_functions(const bool *bad, void *data) {
  g_auto(GStrv) names = flagged_names(data, bad, true);
  return try_names(data, names);
}

// A script that links only its first argument rejects any split build, whatever the code.
static void confirm(const Program *program, const Guilty *guilty) {
  Checker *checker = program->checker;
  const Commands *commands = program->commands;
  if (checker_try(checker, commands->reference, guilty->code, &IR_LANGUAGE, guilty->rest) !=
          BEHAVES &&
      !checker->error)
    fail(&checker->error, ERROR_NOT_INTERESTING, "%s %s", checker_name(checker),
         checker->script ? "rejects the good build once that is split in two object files; it must "
                           "link all the files that it is given"
                         : "misbehaves once the good build is split in two object files, so it may "
                           "depend on where things are in memory");
  g_autoptr(GBytes) bad = checker_compile(checker, commands->command, guilty->code, &IR_LANGUAGE);
  checker_recheck(checker, OBJECTS(bad, guilty->rest));
}

static bool behaves_with_exact_math(const Program *program, const Guilty *guilty) {
  g_autoptr(IrModule) module = ir_parse_file("", guilty->code, NULL);
  if (!module)
    return false;
  g_autoptr(GBytes) loose = ir_print(module);
  ir_make_math_exact(module);
  g_autoptr(GBytes) exact = ir_print(module);
  return !g_bytes_equal(loose, exact) && checker_try(program->checker, program->commands->command,
                                                     exact, &IR_LANGUAGE, guilty->rest) == BEHAVES;
}

static bool *search(Program *program) {
  static const SplitKind KINDS[] = {SPLIT_CODE, SPLIT_WITH_DATA};
  for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    program->kind = KINDS[i];
    if (try_names(program, program->functions) == MISBEHAVES)
      return find_guilty(g_strv_length(program->functions), try_functions, program);
  }
  return NULL;
}

Guilty find_functions_in_ir(Checker *checker, const Commands *commands, GBytes *ir) {
  runner_enter(checker->runner, "finding the function");
  g_auto(GStrv) names = checker->error ? NULL : ir_defined_functions("", ir, &checker->error);
  Program program = {.checker = checker, .commands = commands, .ir = ir, .functions = names};
  g_autofree bool *flags = names ? search(&program) : NULL;
  if (!flags)
    return (Guilty){.code = g_bytes_ref(ir)};
  Guilty guilty = {.names = flagged_names(&program, flags, true),
                   .is_only_code = program.kind == SPLIT_CODE};
  guilty.rest = split(&program, guilty.names, &guilty.code);
  confirm(&program, &guilty);
  guilty.is_loose = behaves_with_exact_math(&program, &guilty);
  g_auto(GStrv) others = flagged_names(&program, flags, false);
  guilty.has_others = *others && try_names(&program, others) == MISBEHAVES;
  return guilty;
}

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
  return checker_try(effect->checker, effect->resumption, text, &MIR_LANGUAGE, NULL);
}

static void keep_flagged(GBytes **text, const Module *module, const bool *flags) {
  g_autoptr(Module) part = module_clone(module);
  for (guint i = part->functions->len; i-- > 0;)
    if (!flags[i])
      g_ptr_array_remove_index(part->functions, i);
  g_bytes_unref(*text);
  *text = module_print(part);
}

GStrv find_functions_in_mir(Checker *checker, const Command *command, const char *point,
                            GBytes **before, GBytes **after) {
  runner_enter(checker->runner, "finding the function");
  g_autoptr(Module) old = *before && *after ? module_parse("", *before, NULL) : NULL;
  g_autoptr(Module) new = old ? module_parse("", *after, NULL) : NULL;
  if (!new || module_length(new) != module_length(old))
    return NULL;
  g_autoptr(Command) resumption = command_copy(command);
  start_at(resumption, (Place){"after", point});
  PassEffect effect = {checker, resumption, old, new};
  g_autofree bool *none = g_new0(bool, module_length(new) + 1);
  g_autofree bool *flags = try_machine_functions(none, &effect) == BEHAVES
                               ? find_guilty(module_length(new), try_machine_functions, &effect)
                               : NULL;
  if (!flags)
    return NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (size_t i = 0; i < module_length(new); i++)
    if (flags[i])
      g_strv_builder_add(names, module_at(new, i)->name->text);
  keep_flagged(before, old, flags);
  keep_flagged(after, new, flags);
  return g_strv_builder_end(names);
}
