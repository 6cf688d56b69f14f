#include "pipeline/locate.h"

#include "pipeline/schedule.h"
#include "reduce/inspect.h"

enum { STOP_POINTS_TRIED = 4 };

typedef struct {
  Probe *probe;
  const LlcCommand *command; // fails on `module`
  Module module;
  GArray *schedule;
  size_t start;   // where `command` starts
  size_t failing; // never before `start`

  // Why the first MIR tried was of no use, if that is known.
  const ScheduledPass *missed;
  char *unreadable;
  bool has_exception_tables;
} Search;

static const ScheduledPass *pass_at(const Search *search, size_t index) {
  return &g_array_index(search->schedule, ScheduledPass, index);
}

static bool contains(GBytes *content, const char *word) {
  size_t size = 0;
  const void *data = g_bytes_get_data(content, &size);
  return size > 0 && memmem(data, size, word, strlen(word));
}

// Runs `printer`, which stops early, and returns its MIR in a form that llc can assemble. An input
// that has nameless symbols itself may be failing because of them.
static GBytes *print_mir(Probe *probe, const LlcCommand *printer, Module module) {
  GBytes *mir = probe_output(probe, printer, module);
  if (!mir || !contains(mir, "<mcsymbol >") || contains(module.content, "<mcsymbol >"))
    return mir;
  GBytes *named = inspect_name_symbols(probe->config->name, mir, NULL);
  if (!named)
    return mir;
  g_bytes_unref(mir);
  return named;
}

// Takes over the selection of `trial` if it shows the failure on `mir`.
static bool try_selection(Probe *probe, LlcCommand *command, const LlcCommand *trial, GBytes *mir) {
  if (!probe_reproduces(probe, trial, (Module){mir, INPUT_MIR}))
    return false;
  g_ptr_array_set_size(command->selection, 0);
  g_ptr_array_extend(command->selection, trial->selection, NULL, NULL);
  return true;
}

static LlcCommand *running(const LlcCommand *command, const GPtrArray *passes, size_t from,
                           size_t end) {
  LlcCommand *copy = llc_command_copy(command);
  g_autoptr(GString) list = g_string_new(NULL);
  for (size_t i = from; i < end; i++)
    g_string_append_printf(list, "%s%s", i > from ? "," : "", (char *)passes->pdata[i]);
  g_ptr_array_set_size(copy->selection, 0);
  flags_add(copy->selection, "-run-pass=%s", list->str);
  return copy;
}

// For -run-pass=a,b,c: the shortest prefix that fails, then its shortest suffix that still does.
static GBytes *locate_in_list(Probe *probe, LlcCommand *command, Module module,
                              const GPtrArray *passes) {
  size_t end = 1;
  for (; end < passes->len; end++) {
    g_autoptr(LlcCommand) prefix = running(command, passes, 0, end);
    if (try_selection(probe, command, prefix, module.content))
      break;
  }
  for (size_t from = end - 1; from > 0; from--) {
    g_autoptr(LlcCommand) printer = running(command, passes, 0, from);
    g_autoptr(LlcCommand) suffix = running(command, passes, from, end);
    g_autoptr(GBytes) mir = print_mir(probe, printer, module);
    if (mir && try_selection(probe, command, suffix, mir))
      return g_steal_pointer(&mir);
  }
  return g_bytes_ref(module.content);
}

static GBytes *mir_before(const Search *search, size_t index) {
  if (index == search->start)
    return g_bytes_ref(search->module.content);
  g_autoptr(LlcCommand) printer = llc_command_copy(search->command);
  flags_remove(printer->selection, "-stop-");
  flags_add(printer->selection, "-stop-before=%s", pass_at(search, index)->point);
  return print_mir(search->probe, printer, search->module);
}

// A pass without a name may follow the failing one, so the range may have to end a little later.
static void stop_early(const Search *search, LlcCommand *command, GBytes *mir) {
  size_t end = MIN(search->failing + STOP_POINTS_TRIED, search->schedule->len);
  for (size_t i = search->failing; i < end; i++) {
    g_autoptr(LlcCommand) trial = llc_command_copy(command);
    flags_remove(trial->selection, "-stop-");
    flags_add(trial->selection, "-stop-%s=%s", i == search->failing ? "after" : "before",
              pass_at(search, i)->point);
    if (try_selection(search->probe, command, trial, mir))
      return;
  }
}

static void explain_miss(Search *search, const ScheduledPass *pass, GBytes *mir) {
  search->missed = pass;
  g_autoptr(LlcCommand) reader = llc_command_copy(search->command);
  g_ptr_array_set_size(reader->selection, 0);
  flags_add(reader->selection, "-run-pass=none");
  g_autoptr(Run) run = probe_run(search->probe, reader, (Module){mir, INPUT_MIR});
  if (run && !run_succeeded(run)) {
    g_autoptr(Signature) signature = signature_new(run);
    search->unreadable = signature_line(signature);
  }
  search->has_exception_tables = contains(mir, "ehfunclet-entry") || contains(mir, "landing-pad");
}

// On success, `result` gets its selection and the MIR is returned.
static GBytes *try_from(Search *search, size_t index, LlcCommand *result) {
  Probe *probe = search->probe;
  const ScheduledPass *pass = pass_at(search, index);
  g_autoptr(GBytes) mir = mir_before(search, index);
  if (!mir)
    return NULL;

  g_autoptr(LlcCommand) alone = llc_command_copy(search->command);
  g_ptr_array_set_size(alone->selection, 0);
  flags_add(alone->selection, "-run-pass=%s", pass->name);
  if (index == search->failing && try_selection(probe, result, alone, mir))
    return g_steal_pointer(&mir);

  g_autoptr(LlcCommand) range = llc_command_copy(search->command);
  if (index != search->start) {
    flags_remove(range->selection, "-start-");
    flags_add(range->selection, "-start-before=%s", pass->point);
  }
  if (try_selection(probe, result, range, mir)) {
    stop_early(search, result, mir);
    return g_steal_pointer(&mir);
  }
  if (!search->missed)
    explain_miss(search, pass, mir);
  return NULL;
}

// MIR does not carry all of a function's state, so step back until it is made afresh. From IR each
// step compiles the whole input, so the steps grow; the reduced MIR gets every one.
static GBytes *step_back(Search *search, LlcCommand *result) {
  bool from_ir = search->module.kind != INPUT_MIR;
  size_t first = from_ir ? search->start + 1 : search->start;
  size_t index = search->failing;
  for (size_t tries = 0; probe_can_continue(search->probe); tries++) {
    GBytes *mir = try_from(search, index, result);
    if (mir || index == first)
      return mir;
    index -= MIN(from_ir ? 1 + (tries / 4) : 1, index - first);
  }
  return NULL;
}

// Output that matches a pattern names no failing pass, and late MIR may hold the wrong code
// already. So the MIR is taken as early as it can be.
static GBytes *earliest_mir(Search *search, LlcCommand *result) {
  search->failing = search->schedule->len;
  for (size_t step = 1; search->start + step < search->schedule->len; step += 1 + (step / 2)) {
    GBytes *mir =
        probe_can_continue(search->probe) ? try_from(search, search->start + step, result) : NULL;
    if (mir)
      return mir;
  }
  return NULL;
}

static char *explain_failure(const Search *search) {
  const char *pass = search->probe->signature->pass;
  if (!probe_can_continue(search->probe))
    return g_strdup("the time limit was reached before the failure was found in MIR");
  if (search->schedule->len == 0)
    return g_strdup("llc lists no machine passes for this command, so there is no MIR to reduce");
  if (search->failing == search->start)
    return g_strdup_printf("the failure comes before any MIR exists%s%s%s", pass ? ", in '" : "",
                           pass ? pass : "", pass ? "'" : "");
  GString *text = g_string_new("the failure does not survive the round trip through MIR: "
                               "restarted from each point tried, llc does not fail the same way");
  if (search->unreadable)
    g_string_append_printf(text, ", and it cannot read the MIR that it prints before %s (%s)",
                           search->missed->point, search->unreadable);
  else if (search->has_exception_tables)
    g_string_append(text, ", perhaps because MIR does not carry the exception tables");
  return g_string_free(text, false);
}

static GBytes *search_pipeline(Search *search, LlcCommand *result) {
  search->start = schedule_start(search->schedule, search->command);
  if (search->module.kind == INPUT_MIR && search->start == 0)
    return NULL;
  if (search->probe->signature->outcome == OUTCOME_SUCCESS)
    return earliest_mir(search, result);
  search->failing =
      schedule_failing(search->probe, search->schedule, search->command, search->module);
  if (search->module.kind != INPUT_MIR && search->failing == search->start)
    return NULL;
  return step_back(search, result);
}

GBytes *locate_failure(Probe *probe, LlcCommand *command, Module module, char **why_not) {
  bool is_mir = module.kind == INPUT_MIR;
  if (is_mir && (probe->signature->outcome == OUTCOME_SUCCESS || probe->signature->while_reading))
    return g_bytes_ref(module.content);
  g_autoptr(GPtrArray) passes = flags_items(command->selection, "-run-pass=");
  if (is_mir && passes->len > 0)
    return locate_in_list(probe, command, module, passes);

  g_autoptr(LlcCommand) original = llc_command_copy(command);
  g_autoptr(GArray) schedule = schedule_list(probe, command);
  Search search = {.probe = probe, .command = original, .module = module, .schedule = schedule};
  GBytes *mir = search_pipeline(&search, command);
  if (!mir && is_mir)
    mir = g_bytes_ref(module.content);
  if (!mir)
    *why_not = explain_failure(&search);
  g_free(search.unreadable);
  return mir;
}
