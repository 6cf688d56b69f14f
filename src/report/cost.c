#include "report/cost.h"

#include "llc/timers.h"
#include "report/page.h"

enum { SHOWN_LINES = 4, MOST_ROWS = 10 };
// Costs that are closer than this may differ only by chance.
#define LEAST_STEP 1.5

#define NAME_HEADING "--- Name ---"

// That of the table that has the pass, for opt has another for analyses.
static const char *table_title(const Observation *observation, const char *pass) {
  static const char passes[] = "Pass execution timing report";
  static const char analyses[] = "Analysis execution timing report";
  const char *table = strstr(observation->err, analyses);
  const char *end = table ? strstr(table, "  Total\n") : NULL;
  g_autofree char *name = g_strconcat("  ", pass, "\n", NULL);
  return end && g_strstr_len(table, end - table, name) ? analyses : passes;
}

GArray *cost_checks(const Criterion *criterion, const Observation *observation) {
  const char *pass = criterion_costly_pass(criterion);
  GArray *checks = checks_new();
  checks_add(checks, CHECK_ANYWHERE, table_title(observation, pass));
  checks_add(checks, CHECK_ANYWHERE, NAME_HEADING);
  checks_add(checks, CHECK_NEXT, pass);
  return checks;
}

void cost_add_times(GString *page, const Criterion *criterion, const Observation *observation) {
  PassTime time = timers_find(observation->response->run, criterion_costly_pass(criterion));
  page_add_text(page, time.pass);
  g_string_append_printf(page,
                         " takes %.3f s of CPU time, which is %.0f%% of that of all passes:\n",
                         time.seconds, 100 * time.share);
  const char *table = strstr(observation->err, table_title(observation, time.pass));
  g_auto(GStrv) lines = g_strsplit(table ? table : "", "\n", 0);
  g_autoptr(GString) head = g_string_new(NULL);
  size_t shown = 0;
  for (char **line = lines; *line && shown < SHOWN_LINES; line++)
    if (strstr(*line, NAME_HEADING) || strstr(*line, "%)")) {
      g_string_append_printf(head, "%s\n", *line);
      shown++;
    }
  page_add_code(page, "text", head->str);
}

// From the largest input down, each with far less cost than the one before.
static GArray *choose_rows(const Statistics *statistics, const Language *language) {
  GArray *rows = g_array_new(false, false, sizeof(Cost));
  for (guint i = statistics->costs->len; i-- > 0 && rows->len < MOST_ROWS;) {
    Cost cost = g_array_index(statistics->costs, Cost, i);
    if (cost.language == language &&
        (rows->len == 0 || cost.amount * LEAST_STEP <= g_array_index(rows, Cost, 0).amount))
      g_array_prepend_val(rows, cost);
  }
  return rows;
}

void cost_add_growth(GString *page, const Reproduction *reproduction) {
  g_autoptr(GArray) of_ir = choose_rows(&reproduction->statistics, &IR_LANGUAGE);
  g_autoptr(GArray) of_mir = choose_rows(&reproduction->statistics, &MIR_LANGUAGE);
  const GArray *rows = of_ir->len >= of_mir->len ? of_ir : of_mir;
  if (rows->len < 2)
    return;
  bool is_time = criterion_goal(reproduction->criterion) == GOAL_SLOWNESS;
  g_string_append_printf(
      page,
      "\n## How it grows\n\nThese are inputs that the reduction tried. Each is the "
      "smallest that took so much %s.\n\n| %s instructions | %s |\n|--:|--:|\n",
      is_time ? "time" : "memory", g_array_index(rows, Cost, 0).language->name,
      is_time ? "seconds in the pass" : "peak resident MiB");
  for (guint i = 0; i < rows->len; i++) {
    Cost cost = g_array_index(rows, Cost, i);
    g_string_append_printf(page, "| %zu | %.*f |\n", cost.instructions, is_time ? 4 : 0,
                           is_time ? cost.amount : cost.amount / (1 << 20));
  }
}
