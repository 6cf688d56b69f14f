#include "reduce/statistics.h"

Statistics statistics_new(void) {
  return (Statistics){g_array_new(false, false, sizeof(PassStatistics)),
                      g_array_new(false, false, sizeof(Milestone))};
}

void statistics_clear(Statistics *statistics) {
  g_clear_pointer(&statistics->passes, g_array_unref);
  g_clear_pointer(&statistics->history, g_array_unref);
}

PassStatistics *statistics_of(Statistics *statistics, const Language *language, const Pass *pass) {
  GArray *passes = statistics->passes;
  for (size_t i = 0; i < passes->len; i++) {
    PassStatistics *known = &g_array_index(passes, PassStatistics, i);
    if (known->language == language->name && g_str_equal(known->name, pass->name))
      return known;
  }
  g_array_append_vals(passes, &(PassStatistics){.name = pass->name, .language = language->name}, 1);
  return &g_array_index(passes, PassStatistics, passes->len - 1);
}
