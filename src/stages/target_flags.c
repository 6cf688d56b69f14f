#include "stages/target_flags.h"

#include "base/rule.h"
#include "llc/build.h"
#include "reduce/sweep.h"
#include "stages/needed_features.h"
#include "stages/stages.h"

// The first group of `pattern`, if it matches and is the same at every match.
static char *sole_value(GBytes *text, const char *pattern) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *value = NULL;
  size_t size = 0;
  const char *data = g_bytes_get_data(text, &size);
  g_regex_match_full(regex, size ? data : "", (gssize)size, 0, 0, &match, NULL);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *found = g_match_info_fetch(match, 1);
    if (value && !g_str_equal(value, found))
      return NULL;
    if (!value)
      value = g_steal_pointer(&found);
  }
  return g_steal_pointer(&value);
}

static void put_triple_first(Command *command, const char *triple) {
  command_set(command, "mtriple", triple);
  GArray *arguments = command->arguments;
  Argument added = *command_argument(command, arguments->len - 1);
  g_array_prepend_val(g_array_set_size(arguments, arguments->len - 1), added);
}

void target_flags_name_triple(Runner *runner, Command *command, GBytes *text) {
  static Rule default_target = {.source = "Default target: (\\S+)"};
  g_autofree char *triple = g_strdup(command_value(command, "mtriple"));
  if (!triple)
    triple = sole_value(text, "^\\s*target triple *= *\"([^\"]+)\"");
  // Without a triple, llc compiles for its default target, and opt has none.
  g_autofree char *version =
      triple || command->kind == COMMAND_OPT ? NULL : llc_version(runner, command, NULL);
  if (version)
    triple = rule_capture(&default_target, version);
  if (triple)
    put_triple_first(command, triple);
}

// -march overrides the triple's first part, which would then name the wrong target. Most of its
// values are also such a part.
static void fold_architecture(Command *command) {
  const char *architecture = command_value(command, "march");
  const char *triple = command_value(command, "mtriple");
  if (!architecture || !triple)
    return;
  g_autofree char *first = g_strdelimit(g_strdup(architecture), "-", '_');
  g_autofree char *folded = g_strconcat(first, strchr(triple, '-'), NULL);
  command_remove(command, "march");
  put_triple_first(command, folded);
}

static void try_change(Work *work, Commands *commands, Commands *changed, Sample sample) {
  if (!command_equal(commands->command, changed->command) && probe(work, changed, sample))
    commands_replace(commands, changed);
}

void target_flags_lift(Work *work, Commands *commands, Sample sample) {
  for (size_t i = 0; i < commands_count(commands); i++)
    target_flags_name_triple(work->runner, commands_at(commands, i), sample.text);
  g_auto(Commands) folded = commands_copy(commands);
  for (size_t i = 0; i < commands_count(commands); i++)
    fold_architecture(commands_at(&folded, i));
  try_change(work, commands, &folded, sample);

  g_autofree char *cpu = sole_value(sample.text, "\"target-cpu\"=\"([^\"]+)\"");
  g_autofree char *features = sole_value(sample.text, "\"target-features\"=\"([^\"]+)\"");
  g_auto(Commands) lifted = commands_copy(commands);
  for (size_t i = 0; i < commands_count(commands); i++) {
    Command *command = commands_at(&lifted, i);
    if (cpu && !command_find(command, "mcpu"))
      command_add(command, "mcpu", cpu);
    if (features && !command_find(command, "mattr"))
      command_add(command, "mattr", features);
  }
  try_change(work, commands, &lifted, sample);
}

void stage_lift_target(Work *work, Reproducer *mir) {
  if (may_narrow(mir))
    target_flags_lift(work, &mir->commands, sample_of(mir));
}

bool target_must_stay(const Work *work, const Commands *commands) {
  static Rule rule = {.source = "(?i)cannot select|unable to (?:legalize|lower|translate|map)"
                                "|do not know how to|unsupported|not supported"
                                "|no registers from class|out of registers|more registers than"};
  const char *failure = criterion_failure(work->criterion);
  // A reference that must accept the result settles the matter.
  return failure && !commands->reference && rule_matches(&rule, failure);
}

// A flag that may go, or one feature of -mattr.
typedef struct {
  const char *name;
  const char *value;
} Item;

static GArray *list_items(const Command *command, bool target_stays) {
  GArray *items = g_array_new(false, false, sizeof(Item));
  FlagRoles staying = FLAG_SELECTS | (target_stays ? FLAG_TARGET : 0);
  for (size_t i = 0; i < command->arguments->len; i++) {
    const Argument *flag = command_argument(command, i);
    if (flag->name && !(flag->roles & staying) &&
        !g_strv_contains(WORDS("mtriple", "mattr", "o"), flag->name))
      g_array_append_vals(items, &(Item){flag->name, flag->value}, 1);
  }
  g_auto(GStrv) features = command_values(command, "mattr");
  for (char **feature = features; *feature; feature++)
    if (!target_stays || **feature == '-')
      g_array_append_vals(items, &(Item){g_intern_string("mattr"), g_intern_string(*feature)}, 1);
  return items;
}

static bool is_among(const Item *items, size_t count, const char *name, const char *value) {
  for (size_t i = 0; i < count; i++)
    if (g_strcmp0(items[i].name, name) == 0 && g_strcmp0(items[i].value, value) == 0)
      return true;
  return false;
}

static void remove_items(Command *command, const Item *items, size_t count) {
  g_auto(GStrv) features = command_values(command, "mattr");
  g_autoptr(GString) kept = g_string_new(NULL);
  for (char **feature = features; *feature; feature++)
    if (!is_among(items, count, "mattr", *feature))
      g_string_append_printf(kept, "%s%s", kept->len ? "," : "", *feature);
  command_remove(command, "mattr");
  for (guint i = command->arguments->len; i-- > 0;)
    if (is_among(items, count, command_argument(command, i)->name,
                 command_argument(command, i)->value))
      g_array_remove_index(command->arguments, i);
  if (kept->len)
    command_add(command, "mattr", kept->str);
}

static bool enables_instructions(const Item *items, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (g_str_equal(items[i].name, "mattr") ? *items[i].value != '-'
                                            : g_str_equal(items[i].name, "mcpu"))
      return true;
  return false;
}

// For IR, an llc command that the user typed is the one to fail, so it stays as it is.
void stage_narrow_flags(Work *work, Reproducer *reproducer) {
  Commands *commands = &reproducer->commands;
  bool is_ours = work->translation || may_cut_pipeline(work, reproducer);
  if (reproducer->language == &MIR_LANGUAGE ? !may_narrow(reproducer) : !is_ours)
    return;
  runner_enter(work->runner, "shortening the command");
  reproducer->all_flags = commands_copy(commands);
  g_autoptr(Needs) needs = needs_new(work, reproducer);
  g_autoptr(GArray) items =
      list_items(commands->command, target_must_stay(work, commands) || needs_are_unknown(needs));
  for (Sweep sweep = sweep_start(items->len, 0); !sweep_is_done(&sweep) && !work->error;) {
    guint first = (guint)sweep_first(&sweep);
    guint count = (guint)sweep.end - first;
    g_auto(Commands) fewer = commands_copy(commands);
    for (size_t i = 0; i < commands_count(&fewer); i++)
      remove_items(commands_at(&fewer, i), &g_array_index(items, Item, first), count);
    if (probe(work, &fewer, sample_of(reproducer)) &&
        (!enables_instructions(&g_array_index(items, Item, first), count) ||
         needs_are_met(needs, fewer.command))) {
      commands_replace(commands, &fewer);
      sweep_accept(&sweep, g_array_remove_range(items, first, count)->len);
    } else {
      sweep_reject(&sweep);
    }
  }
}
