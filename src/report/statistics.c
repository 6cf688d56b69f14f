#include "report/statistics.h"

#include <jansson.h>
#include <stdlib.h>

enum { STATISTICS_VERSION = 1, SIGNIFICANT_DIGITS = 6 };

static json_t *text_to_json(const char *text) {
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  return valid ? json_string(valid) : json_null();
}

static json_t *size_to_json(const Size *size) {
  return json_pack("{sI sI sI sI}", "functions", (json_int_t)size->functions, "blocks",
                   (json_int_t)size->blocks, "instructions", (json_int_t)size->instructions,
                   "bytes", (json_int_t)size->bytes);
}

static json_t *command_to_json(const char *const *command) {
  if (!command)
    return json_null();
  json_t *words = json_array();
  for (; *command; command++)
    json_array_append_new(words, text_to_json(*command));
  return words;
}

static json_t *passes_to_json(const GArray *passes) {
  json_t *list = json_array();
  for (size_t i = 0; i < passes->len; i++) {
    const PassStatistics *pass = &g_array_index(passes, PassStatistics, i);
    json_array_append_new(list, json_pack("{ss sI sI sI sI sf sI}", "name", pass->name,
                                          "candidates", (json_int_t)pass->candidates, "cache_hits",
                                          (json_int_t)pass->cache_hits, "invalid",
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
                                          size_to_json(&milestone->size)));
  }
  return list;
}

char *report_statistics(const Reduction *reduction, const char *const *command) {
  json_auto_t *root = json_object();
  json_object_set_new(root, "version", json_integer(STATISTICS_VERSION));
  json_object_set_new(root, "command", command_to_json(command));
  json_object_set_new(root, "failure", text_to_json(reduction->failure));
  json_object_set_new(root, "before", size_to_json(&reduction->before));
  json_object_set_new(root, "after", size_to_json(&reduction->after));
  json_object_set_new(root, "runs", json_integer((json_int_t)reduction->runs));
  json_object_set_new(root, "seconds", json_real(reduction->seconds));
  json_object_set_new(root, "out_of_time", json_boolean(reduction->out_of_time));
  json_object_set_new(root, "passes", passes_to_json(reduction->passes));
  json_object_set_new(root, "history", history_to_json(reduction->history));
  char *dumped = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
  char *text = g_strconcat(dumped, "\n", NULL);
  free(dumped);
  return text;
}
