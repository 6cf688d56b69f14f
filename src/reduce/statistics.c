#include "reduce/statistics.h"

Statistics statistics_new(void) {
  return (Statistics){g_array_new(false, false, sizeof(PassStatistics)),
                      g_array_new(false, false, sizeof(Milestone)),
                      g_array_new(false, false, sizeof(Cost))};
}

void statistics_clear(Statistics *statistics) {
  g_clear_pointer(&statistics->passes, g_array_unref);
  g_clear_pointer(&statistics->history, g_array_unref);
  g_clear_pointer(&statistics->costs, g_array_unref);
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

static bool outdoes(const Cost *one, const Cost *other) {
  return one->language == other->language && one->instructions <= other->instructions &&
         one->amount >= other->amount;
}

void statistics_add_cost(Statistics *statistics, Cost cost) {
  GArray *costs = statistics->costs;
  for (guint i = costs->len; i-- > 0;)
    if (outdoes(&g_array_index(costs, Cost, i), &cost))
      return;
    else if (outdoes(&cost, &g_array_index(costs, Cost, i)))
      g_array_remove_index(costs, i);
  guint index = 0;
  while (index < costs->len && g_array_index(costs, Cost, index).instructions < cost.instructions)
    index++;
  if (cost.amount > 0)
    g_array_insert_val(costs, index, cost);
}
