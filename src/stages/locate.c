#include "stages/locate.h"

#include "base/rule.h"
#include "llc/passes.h"
#include "stages/bisect.h"
#include "stages/divergence.h"
#include "stages/printed_mir.h"

typedef struct {
  Work *work;
  const Commands *commands; // fail on `sample`
  Sample sample;
  const LlcPasses *passes;
  size_t start;   // where the commands start
  size_t failing; // never before `start`; the number of passes if no pass fails
  char *reason;   // why the first MIR tried was of no use
} Locator;

static const LlcPass *pass_at(const Locator *locator, size_t index) {
  return llc_pass_at(locator->passes, index);
}

static size_t pass_count(const Locator *locator) {
  return locator->passes->passes->len;
}

// A copy in which the flag replaces those that `replaced` matches; NULL: all that select passes.
static Commands selecting(const Commands *commands, const char *replaced, const char *flag,
                          const char *value) {
  Commands copy = commands_copy(commands);
  for (size_t i = 0; i < commands_count(&copy); i++) {
    if (replaced)
      command_remove(commands_at(&copy, i), replaced);
    else
      command_remove_roles(commands_at(&copy, i), FLAG_SELECTS);
    command_add(commands_at(&copy, i), flag, value);
  }
  return copy;
}

// Takes over the first of `trials` that shows the failure, and clears them all.
static bool take_first(Work *work, Commands *commands, Commands *trials, size_t count,
                       GBytes *mir) {
  size_t first = 0;
  while (first < count && !probe(work, &trials[first], (Sample){mir, &MIR_LANGUAGE}))
    first++;
  if (first < count)
    commands_replace(commands, &trials[first]);
  for (size_t i = 0; i < count; i++)
    commands_clear(&trials[i]);
  return first < count;
}

static GBytes *mir_from(Work *work, const Command *printer, const Commands *readers, Sample sample,
                        char **complaint) {
  return work->error ? NULL
                     : print_mir(work->runner, printer, readers, sample, complaint, &work->error);
}

static Commands running(const Commands *commands, char **passes, size_t from, size_t end) {
  g_autoptr(GString) list = g_string_new(NULL);
  for (size_t i = from; i < end; i++)
    g_string_append_printf(list, "%s%s", i > from ? "," : "", passes[i]);
  return selecting(commands, NULL, "run-pass", list->str);
}

// For -run-pass=a,b,c: the shortest prefix that fails, then its shortest suffix that still does.
static GBytes *locate_in_list(Work *work, Commands *commands, GBytes *input) {
  g_auto(GStrv) passes = command_values(commands->command, "run-pass");
  size_t end = 1;
  for (; end < g_strv_length(passes); end++) {
    Commands prefix = running(commands, passes, 0, end);
    if (take_first(work, commands, &prefix, 1, input))
      break;
  }
  for (size_t from = end - 1; from > 0; from--) {
    g_auto(Commands) printer = running(commands, passes, 0, from);
    g_auto(Commands) suffix = running(commands, passes, from, end);
    g_autofree char *complaint = NULL;
    g_autoptr(GBytes) mir =
        mir_from(work, printer.command, commands, (Sample){input, &MIR_LANGUAGE}, &complaint);
    if (mir && take_first(work, commands, &suffix, 1, mir))
      return g_steal_pointer(&mir);
  }
  return g_bytes_ref(input);
}

static Answer fails_before(size_t index, void *data) {
  const Locator *locator = data;
  const LlcPass *pass = pass_at(locator, index);
  g_auto(Commands) alone = {command_copy(locator->commands->command), NULL};
  // The MIR is then not printed, which can itself crash once an error has been reported.
  command_set(alone.command, "filetype", "null");
  g_auto(Commands) trial = selecting(&alone, "stop-*", "stop-before", pass->point);
  if (probe(locator->work, &trial, locator->sample))
    return ANSWER_BAD;
  return llc_can_stop_at(locator->work->runner, alone.command, pass) ? ANSWER_GOOD : ANSWER_UNKNOWN;
}

// The last pass to begin before the failure shows. A pass at which llc cannot stop may be the one
// that fails, and then counts as part of the pass before it.
static size_t find_failing_pass(Locator *locator) {
  Bounds found = bisect((Bounds){locator->start, pass_count(locator)}, fails_before, locator);
  g_array_remove_range(locator->passes->passes, (guint)found.good + 1,
                       (guint)(found.bad - found.good - 1));
  return found.good;
}

static void stop_early(const Locator *locator, Commands *commands, GBytes *mir) {
  if (locator->failing >= pass_count(locator))
    return;
  Commands trials[2] = {
      selecting(commands, "stop-*", "stop-after", pass_at(locator, locator->failing)->point)};
  size_t count = 1;
  if (locator->failing + 1 < pass_count(locator))
    trials[count++] =
        selecting(commands, "stop-*", "stop-before", pass_at(locator, locator->failing + 1)->point);
  take_first(locator->work, commands, trials, count, mir);
}

static void note_miss(Locator *locator, const char *point, GBytes *mir, const char *complaint) {
  const char *text = mir ? g_bytes_get_data(mir, NULL) : "";
  bool has_tables =
      g_strstr_len(text, mir ? (gssize)g_bytes_get_size(mir) : 0, "ehfunclet-entry") ||
      g_strstr_len(text, mir ? (gssize)g_bytes_get_size(mir) : 0, "landing-pad");
  g_autofree char *reason =
      !mir        ? g_strdup_printf("llc cannot print the MIR before %s", point)
      : complaint ? g_strdup_printf("llc cannot read the MIR from before %s (%s)", point, complaint)
                  : g_strdup_printf("restarted before %s, llc does not show the same%s", point,
                                    has_tables ? ", perhaps as MIR has no exception tables" : "");
  if (!locator->work->error)
    note(locator->work->notes, NOTE_DETAIL, "%s", reason);
  if (!locator->reason)
    locator->reason = g_steal_pointer(&reason);
}

// On success, `result` gets its selection and the MIR is returned.
static GBytes *try_from(Locator *locator, size_t index, Commands *result) {
  const LlcPass *pass = pass_at(locator, index);
  const Commands *commands = locator->commands;
  bool at_start = index == locator->start;
  g_auto(Commands) printer = selecting(commands, "stop-*", "stop-before", pass->point);
  g_autofree char *complaint = NULL;
  g_autoptr(GBytes) mir =
      at_start ? g_bytes_ref(locator->sample.text)
               : mir_from(locator->work, printer.command, commands, locator->sample, &complaint);
  if (mir && !complaint) {
    g_auto(Commands) alone = selecting(commands, NULL, llc_alone_flag(locator->passes), pass->name);
    g_auto(Commands) range = at_start ? commands_copy(commands)
                                      : selecting(commands, "start-*", "start-before", pass->point);
    if (index == locator->failing && take_first(locator->work, result, &alone, 1, mir))
      return g_steal_pointer(&mir);
    if (take_first(locator->work, result, &range, 1, mir)) {
      stop_early(locator, result, mir);
      return g_steal_pointer(&mir);
    }
  }
  note_miss(locator, pass->point, mir, complaint);
  return NULL;
}

// MIR does not carry all of a function's state, so step back until it is made afresh. From IR the
// steps grow; reduced MIR gets every one.
static GBytes *step_back(Locator *locator, Commands *result) {
  bool from_ir = locator->sample.language == &IR_LANGUAGE;
  size_t first = locator->start + from_ir;
  size_t index = locator->failing;
  for (size_t tries = 0; !locator->work->error; tries++) {
    GBytes *mir = try_from(locator, index, result);
    if (mir || index == first)
      return mir;
    index -= MIN(from_ir ? 1 + (tries / 4) : 1, index - first);
  }
  return NULL;
}

// Output that matches a pattern names no failing pass, and late MIR may hold the wrong code
// already. So the MIR is taken as early as it can be.
static GBytes *earliest_mir(Locator *locator, Commands *result) {
  for (size_t step = 1; locator->start + step < pass_count(locator); step += 1 + (step / 2)) {
    GBytes *mir = locator->work->error ? NULL : try_from(locator, locator->start + step, result);
    if (mir)
      return mir;
  }
  return NULL;
}

// The MIR is taken just before the two commands part.
static GBytes *last_shared_mir(Locator *locator, Commands *result) {
  Work *work = locator->work;
  Setup setup = criterion_setup(work->criterion, locator->commands, &IR_LANGUAGE);
  Divergence divergence = find_divergence(work->runner, &setup, locator->sample.text, &work->error);
  g_free(divergence.passes);
  if (!divergence.point) {
    locator->reason = g_strdup("the code differs from instruction selection on");
    return NULL;
  }
  GBytes *mir = try_from(locator, llc_pass_index(locator->passes, divergence.point), result);
  return mir ? mir : earliest_mir(locator, result);
}

// Whether what is kept shows as a pass runs, and not only in the output.
static bool shows_in_a_pass(const Criterion *criterion) {
  return !run_succeeded(criterion_original(criterion)->run) ||
         criterion_goal(criterion) == GOAL_SLOWNESS;
}

static GBytes *search_pipeline(Locator *locator, Commands *result) {
  const Signature *signature = criterion_original(locator->work->criterion)->signature;
  locator->failing = pass_count(locator);
  if (locator->passes->selector >= pass_count(locator)) {
    locator->reason = g_strdup("the command runs no machine passes");
    return NULL;
  }
  locator->start = llc_start_index(locator->passes, locator->commands->command);
  bool from_ir = locator->sample.language == &IR_LANGUAGE;
  if (!from_ir && locator->start == locator->passes->selector)
    return NULL;
  if (!shows_in_a_pass(locator->work->criterion))
    return (locator->commands->reference ? last_shared_mir : earliest_mir)(locator, result);
  locator->failing = find_failing_pass(locator);
  if (!from_ir || locator->failing > locator->start)
    return step_back(locator, result);
  const char *pass =
      signature->pass ? signature->pass : criterion_costly_pass(locator->work->criterion);
  locator->reason = g_strdup_printf("the failure comes before any MIR exists%s%s%s",
                                    pass ? ", in '" : "", pass ? pass : "", pass ? "'" : "");
  return NULL;
}

static GBytes *locate(Work *work, Commands *commands, Sample sample, char **why_not) {
  g_auto(Commands) original = commands_copy(commands);
  g_autoptr(LlcPasses) passes =
      work->error ? NULL : llc_passes(work->runner, commands->command, &work->error);
  Locator locator = {.work = work, .commands = &original, .sample = sample, .passes = passes};
  GBytes *mir = passes ? search_pipeline(&locator, commands) : NULL;
  if (!mir && why_not)
    *why_not = g_steal_pointer(&locator.reason);
  g_free(locator.reason);
  return mir;
}

// Some failures say that the code is wrong already: the verifier blames instruction selection, or
// there is a copy or an instruction that no machine has. No fix could cure MIR that holds such
// code. With a reference that must accept the MIR, there is no need to guess.
static bool is_only_symptom(const Work *work, const Commands *commands) {
  static Rule rule = {.source = "from 'Instruction Selection'"
                                "|(?i:(?:physreg|reg-to-reg|illegal \\w+ to \\w+) copy)"
                                "|^SIG.* at .*(?:InstPrinter|prettyPrintAsm|MCCodeEmitter)"};
  const char *failure = criterion_failure(work->criterion);
  return failure && !commands->reference && rule_matches(&rule, failure);
}

GBytes *locate_in_ir(Work *work, Commands *commands, GBytes *ir, char **why_not) {
  if (is_only_symptom(work, commands)) {
    *why_not = g_strdup("an earlier stage made the bad code, so MIR would hold only the symptom");
    return NULL;
  }
  runner_enter(work->runner, "finding the pass");
  return locate(work, commands, (Sample){ir, &IR_LANGUAGE}, why_not);
}

GBytes *locate_in_mir(Work *work, Commands *commands, GBytes *mir) {
  const Signature *signature = criterion_original(work->criterion)->signature;
  if (!shows_in_a_pass(work->criterion) || signature->while_reading ||
      command_find(commands->command, "passes"))
    return g_bytes_ref(mir);
  runner_enter(work->runner, "finding the pass");
  if (command_find(commands->command, "run-pass"))
    return locate_in_list(work, commands, mir);
  GBytes *later = locate(work, commands, (Sample){mir, &MIR_LANGUAGE}, NULL);
  return later ? later : g_bytes_ref(mir);
}
