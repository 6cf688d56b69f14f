#include "report/polish.h"

#include "base/rule.h"
#include "mir/edit/finish.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/passes/language.h"
#include "mir/passes/question.h"
#include "oracle/oracle.h"
#include "stages/target_flags.h"

static bool still_shows(Criterion *criterion, const Reproducer *reproducer, GBytes *text) {
  Setup setup = criterion_setup(criterion, &reproducer->commands, reproducer->file);
  g_autoptr(Oracle) oracle = oracle_new(criterion, &setup, NULL);
  g_autoptr(Trial) trial = oracle_start_confirming(oracle, text, NULL, START_COLD);
  return trial_await(trial, NULL) == VERDICT_INTERESTING;
}

// The MIR that the command's llc selects for `ir`; NULL if it cannot.
static GBytes *selected(Runner *runner, const Command *command, GBytes *ir) {
  g_autoptr(Command) selector = command_copy(command);
  command_remove_roles(selector, FLAG_SELECTS | FLAG_LATE);
  command_add_words(selector, MIR_LANGUAGE.question_flags);
  return print_with(runner, selector, ir, ".ll", NULL);
}

// llc writes what "native" stands for into the attributes of each function.
static void name_host(Runner *runner, Command *command, bool with_features) {
  static const char FUNCTION[] = "define void @f() { ret void }";
  static Rule cpu = {.source = "\"target-cpu\"=\"([^\"]+)\""};
  static Rule features = {.source = "\"target-features\"=\"([^\"]+)\""};
  g_autoptr(GBytes) ir = g_bytes_new_static(FUNCTION, strlen(FUNCTION));
  g_autoptr(GBytes) mir = selected(runner, command, ir);
  const char *text = mir ? g_bytes_get_data(mir, NULL) : "";
  g_autofree char *name = rule_capture(&cpu, text);
  g_autofree char *list = with_features ? rule_capture(&features, text) : NULL;
  if (name)
    command_set(command, "mcpu", name);
  if (list)
    command_set(command, "mattr", list);
}

// Returns whether any command had -mcpu=native.
static bool name_targets(Runner *runner, Reproducer *reproducer, bool with_features) {
  bool any = false;
  for (size_t i = 0; i < commands_count(&reproducer->commands); i++) {
    Command *command = commands_at(&reproducer->commands, i);
    if (command->kind != COMMAND_LLC)
      continue;
    target_flags_name_triple(runner, command, reproducer->text);
    if (g_strcmp0(command_value(command, "mcpu"), "native") == 0) {
      name_host(runner, command, with_features);
      any = true;
    }
  }
  return any;
}

// Takes `changed` in place of `reproducer` if it still shows what is kept. Most changes are
// rejected by one run, which saves the many tries that a confirmation gets.
static void try_change(Criterion *criterion, Reproducer *reproducer, const Reproducer *changed) {
  Setup setup = criterion_setup(criterion, &changed->commands, changed->file);
  g_autoptr(Oracle) oracle = oracle_new(criterion, &setup, NULL);
  if (!commands_equal(&changed->commands, &reproducer->commands) &&
      oracle_judge(oracle, changed->text, NULL) == VERDICT_INTERESTING &&
      still_shows(criterion, changed, changed->text))
    reproducer_replace(reproducer, reproducer_copy(changed));
}

// In both commands at once, or a difference in their code could be of our own making.
static void hide_value(Commands *commands, const char *value) {
  for (size_t i = 0; i < commands_count(commands); i++) {
    GArray *flags = commands_at(commands, i)->arguments;
    for (guint j = 0; j < flags->len; j++)
      if (g_array_index(flags, Argument, j).value == value)
        g_array_index(flags, Argument, j).value = g_intern_static_string("x");
  }
}

// Nothing tells the user's word in -trap-func=acme from LLVM's in -code-model=large. But llc
// refuses "x" for the second, and the test then rejects it.
static void hide_values(Criterion *criterion, Reproducer *reproducer, const Command *command) {
  static Rule harmless = {.source = "^(?:[^[:alpha:]]*|true|false)$"};
  static const FlagRoles KEPT = FLAG_TARGET | FLAG_SELECTS | FLAG_WRITES | FLAG_LOADS;
  for (guint i = 0; i < command->arguments->len; i++) {
    const Argument *flag = command_argument(command, i);
    if (!flag->value || (flag->roles & KEPT) || rule_matches(&harmless, flag->value))
      continue;
    g_auto(Reproducer) hidden = reproducer_copy(reproducer);
    hide_value(&hidden.commands, flag->value);
    try_change(criterion, reproducer, &hidden);
  }
}

// Of `env TOKEN=acme nice llc`, each variable goes that is not needed, and then the rest. Any other
// launcher stays, since it may be what keeps llc from taking all memory.
static void drop_launcher(Criterion *criterion, Reproducer *reproducer, size_t which) {
  static Rule variable = {.source = "^\\w+="};
  static Rule harmless = {.source = "^(?:env|nice|time|timeout|-.*|[\\d.]+[smh]?)$"};
  bool is_harmless = true;
  for (guint i = commands_at(&reproducer->commands, which)->program->len - 1; i-- > 0;) {
    g_auto(Reproducer) shorter = reproducer_copy(reproducer);
    GPtrArray *words = commands_at(&shorter.commands, which)->program;
    bool is_folder = i > 0 && g_str_equal(words->pdata[i - 1], "-C");
    if (rule_matches(&variable, words->pdata[i]))
      g_ptr_array_remove_index(words, i);
    else
      is_harmless &= is_folder || rule_matches(&harmless, words->pdata[i]);
    try_change(criterion, reproducer, &shorter);
  }
  g_auto(Reproducer) bare = reproducer_copy(reproducer);
  GPtrArray *words = commands_at(&bare.commands, which)->program;
  g_ptr_array_remove_range(words, 0, is_harmless ? words->len - 1 : 0);
  try_change(criterion, reproducer, &bare);
}

// The host's features are a long list, so they are named only if its CPU is not enough.
Reproducer polish_commands(Criterion *criterion, const Reproducer *reproducer) {
  Reproducer named = reproducer_copy(reproducer);
  if (name_targets(criterion_runner(criterion), &named, false) &&
      !still_shows(criterion, &named, named.text)) {
    reproducer_replace(&named, reproducer_copy(reproducer));
    name_targets(criterion_runner(criterion), &named, true);
  }
  for (size_t i = 0; i < commands_count(&named.commands); i++)
    if (command_is_llvm(commands_at(&named.commands, i))) {
      drop_launcher(criterion, &named, i);
      hide_values(criterion, &named, commands_at(&reproducer->commands, i));
    }
  return named;
}

// NULL if the text has no machine function. The result has lost its returns, so llc is asked for
// one.
static Module *parse_with_return(Runner *runner, const Reproducer *reproducer) {
  g_autoptr(Module) module =
      reproducer->language == &MIR_LANGUAGE ? module_parse("", reproducer->text, NULL) : NULL;
  if (!module || module_length(module) == 0)
    return NULL;
  g_autoptr(GBytes) question = question_about(module, module_at(module, 0));
  g_autoptr(GBytes) answer = selected(runner, reproducer->commands.command, question);
  Module *taught = answer ? module_with_answer(module, answer) : NULL;
  return taught ? taught : g_steal_pointer(&module);
}

GPtrArray *polish_texts(Criterion *criterion, const Reproducer *reproducer) {
  static const struct {
    bool returns;
    bool reads;
  } FORMS[] = {{true, true}, {true, false}, {false, true}};
  GPtrArray *texts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(Module) module = parse_with_return(criterion_runner(criterion), reproducer);
  for (size_t form = 0; module && form < G_N_ELEMENTS(FORMS); form++) {
    g_autoptr(Module) edited = module_clone(module);
    bool changed = false;
    for (size_t i = 0; i < module_length(edited); i++) {
      changed |= FORMS[form].returns && add_returns(module_edit(edited, i));
      changed |= FORMS[form].reads && read_dead_values(module_edit(edited, i));
    }
    g_autoptr(GBytes) text = changed ? module_print(edited) : NULL;
    if (text && still_shows(criterion, reproducer, text))
      g_ptr_array_add(texts, g_steal_pointer(&text));
  }
  g_ptr_array_add(texts, g_bytes_ref(reproducer->text));
  return texts;
}
