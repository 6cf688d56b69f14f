#include "pipeline/schedule.h"

static const char *intern_group(const GMatchInfo *match, int group) {
  g_autofree char *text = g_match_info_fetch(match, group);
  return g_intern_string(text);
}

static void add_pass(GArray *schedule, const char *title, const char *name) {
  // -verify-machineinstrs puts one after each pass, and what it finds is that pass's doing.
  if (g_str_equal(name, "machineverifier"))
    return;
  size_t instance = 0;
  for (size_t i = 0; i < schedule->len; i++)
    instance += g_array_index(schedule, ScheduledPass, i).name == name;
  g_autofree char *point = g_strdup_printf("%s,%zu", name, instance);
  ScheduledPass pass = {name, instance ? g_intern_string(point) : name, title};
  g_array_append_val(schedule, pass);
}

// Only the banners of -print-before-all pair a pass's name with its title. An empty function goes
// through the same pipeline as the input, at once and to the end.
GArray *schedule_list(Probe *probe, const LlcCommand *command) {
  static const char empty_function[] = "define void @f() {\n  ret void\n}\n";
  g_autoptr(GBytes) content = g_bytes_new_static(empty_function, strlen(empty_function));
  g_autoptr(LlcCommand) lister = llc_command_copy(command);
  g_ptr_array_set_size(lister->selection, 0);
  flags_remove(lister->flags, "-print-");
  flags_remove(lister->flags, "-filter-print-funcs");
  flags_add(lister->flags, "-print-before-all");
  g_autoptr(Run) run = probe_run(probe, lister, (Module){content, INPUT_IR});

  GArray *schedule = g_array_new(false, false, sizeof(ScheduledPass));
  g_autoptr(GRegex) banner = g_regex_new("^# \\*\\*\\* IR Dump Before (.*) \\((\\S+)\\) \\*\\*\\*:",
                                         G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match(banner, run ? run->err->str : "", 0, &match);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL))
    add_pass(schedule, intern_group(match, 1), intern_group(match, 2));
  return schedule;
}

size_t schedule_start(const GArray *schedule, const LlcCommand *command) {
  const char *after = flags_find(command->selection, "-start-after=");
  const char *typed = after ? after : flags_find(command->selection, "-start-before=");
  for (size_t i = 0; typed && i < schedule->len; i++) {
    const ScheduledPass *pass = &g_array_index(schedule, ScheduledPass, i);
    g_autofree char *first_instance = g_strconcat(pass->point, ",0", NULL);
    if (g_str_equal(typed, pass->point) || g_str_equal(typed, first_instance))
      return MIN(i + (after != NULL), schedule->len - 1);
  }
  return 0;
}

// A diagnostic does not end the run, so what comes after it is of no interest.
static size_t length_before_failure(const Run *run) {
  g_autoptr(Signature) signature = signature_new(run);
  const char *message = signature->raw_message;
  const char *found = message ? strstr(run->err->str, message) : NULL;
  return found ? (size_t)(found - run->err->str) : run->err->len;
}

// Returns the index after the first pass with this title from `next` on, or else `next`.
static size_t advance(const GArray *schedule, size_t next, const char *title) {
  for (size_t i = next; i < schedule->len; i++)
    if (g_str_equal(g_array_index(schedule, ScheduledPass, i).title, title))
      return i + 1;
  return next;
}

// Functions take turns, so each has its own place in the schedule. Following that place also tells
// apart the instances of a pass that runs more than once.
size_t schedule_failing(Probe *probe, const GArray *schedule, const LlcCommand *command,
                        Module module) {
  g_autoptr(LlcCommand) tracer = llc_command_copy(command);
  flags_remove(tracer->flags, "-debug-pass=");
  flags_add(tracer->flags, "-debug-pass=Executions");
  g_autoptr(Run) run = probe_run(probe, tracer, module);
  if (!run)
    return 0;

  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GRegex) line =
      g_regex_new("Executing Pass '(.*?)' on Function '(.*)'", G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match_full(line, run->err->str, (gssize)length_before_failure(run), 0, 0, &match, NULL);
  size_t start = schedule_start(schedule, command);
  size_t next = 0;
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *title = g_match_info_fetch(match, 1);
    char *function = g_match_info_fetch(match, 2);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(places, function));
    next = advance(schedule, MAX(place, start), title);
    g_hash_table_replace(places, function, GSIZE_TO_POINTER(next));
  }
  return MAX(next, start + 1) - 1;
}
