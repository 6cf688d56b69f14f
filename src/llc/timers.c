#include "llc/timers.h"

#include "base/rule.h"

// A row has a time and a percentage for each of user, system, their sum and the wall clock, but
// leaves out those that are zero throughout. Counts of bytes or instructions may follow.
static void add_row(GArray *times, const char *line) {
  static Rule row = {.source = "^.* (\\d+\\.\\d+) \\([ \\d.]+%\\) +\\d+\\.\\d+ \\([ \\d.]+%\\)"
                               "(?: +-?\\d+)*  (\\S.*?)(?: #\\d+)?$"};
  // Older releases time these too, which only run other passes.
  static Rule sum = {.source = "^(?:Total|ModuleInlinerWrapperPass|DevirtSCCRepeatedPass)$"};
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(rule_regex(&row), line, 0, &match))
    return;
  g_autofree char *seconds = g_match_info_fetch(match, 1);
  g_autofree char *name = g_match_info_fetch(match, 2);
  if (rule_matches(&sum, name))
    return;
  PassTime time = {.pass = g_intern_string(name)};
  guint index = 0;
  while (index < times->len && g_array_index(times, PassTime, index).pass != time.pass)
    index++;
  if (index == times->len)
    g_array_append_val(times, time);
  g_array_index(times, PassTime, index).seconds += g_ascii_strtod(seconds, NULL);
}

// Each table has its title between two rules. The other tables divide up the time of some pass.
static GArray *read_times(const Run *run) {
  GArray *times = g_array_new(false, false, sizeof(PassTime));
  g_autofree char *text = g_utf8_make_valid(run->err->str, -1);
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  bool is_of_passes = false;
  for (char **line = lines; *line; line++)
    if (line[1] && g_str_has_prefix(line[1], "===-") && line > lines &&
        g_str_has_prefix(line[-1], "===-"))
      is_of_passes = strstr(*line, "execution timing report");
    else if (is_of_passes)
      add_row(times, *line);
  return times;
}

PassTime timers_find(const Run *run, const char *pass) {
  g_autoptr(GArray) times = read_times(run);
  PassTime picked = {0};
  double total = 0;
  for (guint i = 0; i < times->len; i++) {
    PassTime time = g_array_index(times, PassTime, i);
    total += time.seconds;
    if (pass ? g_str_equal(time.pass, pass) : time.seconds > picked.seconds)
      picked = time;
  }
  picked.share = total > 0 ? picked.seconds / total : 0;
  return picked;
}

PassTime timers_slowest(const Run *run) {
  return timers_find(run, NULL);
}
