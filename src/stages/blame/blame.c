#include "stages/blame/blame.h"

#include "ir/edit/isolate.h"
#include "ir/edit/split.h"
#include "stages/blame/good.h"
#include "stages/blame/half.h"
#include "stages/blame/symptom.h"
#include "stages/target_flags.h"
#include "text/source.h"

void blame_free(Blame *blame) {
  if (!blame)
    return;
  commands_clear(&blame->commands);
  guilty_clear(&blame->guilty);
  culprit_clear(&blame->culprit);
  g_free(blame->symptom);
  g_free(blame);
}

static Blame *blame_new(Checker *checker, const Commands *commands, Sample sample) {
  Blame *blame = g_new(Blame, 1);
  *blame = (Blame){.commands = commands_copy(commands),
                   .language = sample.language,
                   .guilty.code = plain_text(sample.text)};
  for (size_t i = 0; i < commands_count(commands) && !checker->error; i++) {
    Command *command = commands_at(&blame->commands, i);
    command_tidy(command, false);
    command_remove(command, "filetype");
    target_flags_name_triple(checker->runner, command, sample.text);
  }
  return blame;
}

Blame *blame_functions(Checker *checker, const Commands *commands, Sample sample,
                       const Translation *translation) {
  g_autoptr(Blame) blame = blame_new(checker, commands, sample);
  runner_enter(checker->runner, "checking both builds");
  // This sets the time limit for later compiles.
  if (blame->commands.command->kind == COMMAND_LLC)
    g_bytes_unref(checker_compile_needed(checker, blame->commands.command, blame->guilty.code,
                                         blame->language));
  // From MIR there is no good command by default, since -O0 has other passes to start at.
  if (blame->language == &IR_LANGUAGE && !checker->error)
    choose_half(checker, blame, translation ? &translation->optimiser : NULL);
  g_autoptr(GBytes) code = g_bytes_ref(blame->guilty.code);
  g_autoptr(GBytes) bad =
      checker_compile_needed(checker, blame->commands.command, code, blame->language);
  const Command *reference = blame->commands.reference;
  g_autoptr(GBytes) good =
      reference ? checker_compile_needed(checker, reference, code, blame->language) : NULL;
  if (checker_calibrate(checker, good, bad) && blame->language == &IR_LANGUAGE) {
    guilty_clear(&blame->guilty);
    blame->guilty = find_functions_in_ir(checker, &blame->commands, code);
  }
  return checker->error ? NULL : g_steal_pointer(&blame);
}

void blame_pass(Checker *checker, Blame *blame) {
  Guilty *guilty = &blame->guilty;
  Culprit *culprit = &blame->culprit;
  *culprit = blame->commands.command->kind == COMMAND_OPT
                 ? culprit_in_optimiser(checker, blame)
                 : find_culprit(checker, &blame->commands, (Sample){guilty->code, blame->language},
                                guilty->rest);
  if (!guilty->names && culprit->point)
    guilty->names = find_functions_in_mir(checker, blame->commands.command, culprit->point,
                                          &culprit->before, &culprit->after);
  blame->checks = checker->checks;
}

// If `main` is innocent, it goes into `rest`. That is tried both ways round, since two releases
// that pass a type differently make any mixed program misbehave.
static void set_main_aside(Checker *checker, Blame *blame) {
  Guilty *guilty = &blame->guilty;
  g_auto(GStrv) all = ir_defined_functions("", guilty->code, NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (char **name = all; name && *name; name++)
    if (!g_str_equal(*name, "main"))
      g_strv_builder_add(builder, *name);
  g_auto(GStrv) others = g_strv_builder_end(builder);
  g_autoptr(GBytes) code = NULL;
  g_autoptr(GBytes) main = NULL;
  ir_split("", guilty->code, as_words(others), SPLIT_WITH_DATA, &code, &main, NULL);
  g_autoptr(GBytes) rest = checker_compile(checker, blame->commands.reference, main, &IR_LANGUAGE);
  g_autoptr(GBytes) good = checker_compile(checker, blame->commands.reference, code, &IR_LANGUAGE);
  const Command *bad = blame->commands.command;
  if (rest && good && checker_try(checker, bad, code, &IR_LANGUAGE, rest) == MISBEHAVES &&
      checker_try(checker, bad, main, &IR_LANGUAGE, good) == BEHAVES) {
    guilty_clear(guilty);
    *guilty = (Guilty){.code = g_steal_pointer(&code), .rest = g_steal_pointer(&rest)};
  }
}

Blame *blame_call(Checker *checker, const Commands *commands, GBytes *ir) {
  runner_enter(checker->runner, "finding the pass");
  Blame *blame = blame_new(checker, commands, (Sample){ir, &IR_LANGUAGE});
  const Command *bad = blame->commands.command;
  if (bad->kind == COMMAND_OPT) {
    blame->culprit = culprit_in_optimiser(checker, blame);
    blame->culprit.evidence = blame->culprit.name ? EVIDENCE_INTERPRETED : EVIDENCE_NONE;
  } else {
    if (!blame->commands.reference)
      blame->commands.reference = find_good_command(checker, bad, ir);
    if (blame->commands.reference)
      set_main_aside(checker, blame);
    blame->culprit = find_culprit(checker, &blame->commands,
                                  (Sample){blame->guilty.code, &IR_LANGUAGE}, blame->guilty.rest);
  }
  blame->symptom = describe_symptom(checker, bad, ir, &blame->is_only_undefined);
  blame->checks = checker->checks;
  return blame;
}
