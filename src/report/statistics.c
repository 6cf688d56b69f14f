#include "report/json.h"
#include "report/report.h"

enum { STATISTICS_VERSION = 1 };

static json_t *passes_to_json(const GArray *passes, const char *language) {
  json_t *list = json_array();
  for (size_t i = 0; i < passes->len; i++) {
    const PassStatistics *pass = &g_array_index(passes, PassStatistics, i);
    if (pass->language == language)
      json_array_append_new(list, json_pack("{ss sI sI sI sI sf sI}", "name", pass->name,
                                            "candidates", (json_int_t)pass->candidates,
                                            "cache_hits", (json_int_t)pass->cache_hits, "invalid",
                                            (json_int_t)pass->invalid, "accepted",
                                            (json_int_t)pass->accepted, "seconds", pass->seconds,
                                            "bytes_removed", (json_int_t)pass->bytes_removed));
  }
  return list;
}

static json_t *history_to_json(const GArray *history) {
  json_t *list = json_array();
  for (size_t i = 0; i < history->len; i++) {
    const Milestone *milestone = &g_array_index(history, Milestone, i);
    json_array_append_new(list, json_pack("{sf so}", "seconds", milestone->seconds, "size",
                                          json_of_size(milestone->size)));
  }
  return list;
}

static json_t *reproducer_to_json(const Reproducer *reproducer, const Statistics *statistics) {
  const Command *command = reproducer->commands.command;
  g_auto(GStrv) words = command->kind == COMMAND_SCRIPT ? NULL : command_words(command);
  return json_pack("{so so so so}", "command", json_of_words(as_words(words)), "before",
                   json_of_size(reproducer->before), "after", json_of_size(reproducer->after),
                   "passes", passes_to_json(statistics->passes, reproducer->language->name));
}

GBytes *report_statistics(const Reproduction *reproduction) {
  const Statistics *statistics = &reproduction->statistics;
  const Reproducer *result = reproduction->result;
  g_autoptr(json_t) root =
      json_pack("{si ss so}", "version", STATISTICS_VERSION, "language", result->language->name,
                "failure", json_of_text(criterion_failure(reproduction->criterion)));
  json_object_update_new(root, reproducer_to_json(result, statistics));
  json_object_set_new(root, "before", json_of_size(reproduction_before(reproduction)));
  json_object_set_new(root, "runs", json_integer((json_int_t)reproduction->runs));
  json_object_set_new(root, "seconds", json_real(reproduction->seconds));
  json_object_set_new(root, "out_of_time", json_boolean(reproduction->out_of_time));
  json_object_set_new(root, "first_difference", json_of_text(reproduction->first_difference));
  json_object_set_new(root, "history", history_to_json(statistics->history));
  json_object_set_new(root, "ir",
                      reproduction->ir.text ? reproducer_to_json(&reproduction->ir, statistics)
                                            : json_null());
  return json_print(root);
}
