#include "triage/finds.h"
#include "triage/summary.h"

static json_t *store_reductions(const Bucket *bucket) {
  json_t *array = json_array();
  for (size_t i = 0; i < bucket->chosen->len; i++) {
    const Input *input = bucket->chosen->pdata[i];
    if (!input->attempt || input->witness)
      continue;
    json_t *object = json_pack("{so}", "input", stored_name_json(input->name));
    attempt_store_figures(input->attempt, object);
    json_array_append_new(array, object);
  }
  return array;
}

static void store_files(const Published *files, json_t *object) {
  static const char *const FIELDS[ATTEMPT_FILES] = {[FILE_REPRODUCER] = "reduced",
                                                    [FILE_LIT_TEST] = "lit_test",
                                                    [FILE_IR] = "reduced_ir",
                                                    [FILE_IR_LIT_TEST] = "ir_lit_test",
                                                    [FILE_REPORT] = "report"};
  json_object_set_new(object, "command", json_of_words(as_words(files->command)));
  for (AttemptFile file = 0; file < ATTEMPT_FILES; file++)
    json_object_set_new(object, FIELDS[file], json_of_text(files->paths[file]));
}

static json_t *store_targets(const Bucket *bucket) {
  json_t *array = json_array();
  for (size_t i = 0; i < bucket->published->len; i++) {
    const Published *files = bucket->published->pdata[i];
    json_t *object = json_pack("{ss?}", "target", files->input->result.target);
    store_files(files, object);
    json_array_append_new(array, object);
  }
  return array;
}

static json_t *store_bucket(const Bucket *bucket) {
  json_t *object = bug_store(bucket->bug);
  json_object_set_new(object, "status", json_string(bug_is_news(bucket->bug) ? "new" : "known"));
  json_t *earlier_ids = json_array();
  for (size_t i = 0; i < bucket->bug->earlier->len; i++)
    json_array_append_new(earlier_ids,
                          json_string(bug_failure(bucket->bug->earlier->pdata[i])->id.text));
  json_object_set_new(object, "earlier_ids", earlier_ids);
  store_files(bucket_best(bucket), object);
  json_object_set_new(object, "targets", store_targets(bucket));
  json_object_set_new(object, "reductions", store_reductions(bucket));
  json_t *inputs = json_array();
  for (size_t i = 0; i < bucket->inputs->len; i++)
    json_array_append_new(inputs, stored_name_json(((Input *)bucket->inputs->pdata[i])->name));
  json_object_set_new(object, "inputs", inputs);
  return object;
}

static json_t *store_bugs(const GPtrArray *bugs) {
  json_t *array = json_array();
  for (size_t i = 0; i < bugs->len; i++)
    json_array_append_new(array, bug_store(bugs->pdata[i]));
  return array;
}

static json_t *store_gone(const GPtrArray *bugs) {
  json_t *array = json_array();
  for (size_t i = 0; i < bugs->len; i++) {
    json_t *object = failure_store(bug_failure(bugs->pdata[i]));
    json_object_set_new(object, "status", json_string("gone"));
    json_array_append_new(array, object);
  }
  return array;
}

static json_t *store_finds(const Summary *summary) {
  json_t *array = json_array();
  for (size_t i = 0; i < summary->finds->len; i++) {
    g_autofree char *name = find_name(summary->finds->pdata[i]);
    json_t *find = find_store(summary->finds->pdata[i]);
    json_object_set_new(find, "file", json_string(name));
    json_array_append_new(array, find);
  }
  return array;
}

static json_t *store_changes(const Summary *summary) {
  json_t *array = json_array();
  for (size_t i = 0; i < summary->changes->len; i++) {
    const Change *change = &g_array_index(summary->changes, Change, i);
    json_array_append_new(array,
                          json_pack("{so ss ss}", "input", stored_name_json(change->input->name),
                                    "before", change->before, "after", change->after));
  }
  return array;
}

static json_t *store_reasons(const Summary *summary) {
  json_t *array = json_array();
  for (size_t i = 0; i < summary->reasons->len; i++) {
    const Reason *reason = &g_array_index(summary->reasons, Reason, i);
    json_array_append_new(
        array, json_pack("{ss so sI}", "status", result_status_name(reason->status), "reason",
                         json_of_text(reason->text), "count", (json_int_t)reason->count));
  }
  return array;
}

static void store_inputs(const Summary *summary, json_t *counts, json_t *object) {
  for (ResultStatus status = RESULT_PENDING; status < RESULT_STATUS_COUNT; status++) {
    const char *name = result_status_name(status);
    if (status == RESULT_UNDEFINED && !summary->triage->config.run)
      continue;
    json_object_set_new(counts, name, json_integer((json_int_t)summary->counts[status]));
    if (status != RESULT_FAILING)
      json_object_set_new(object, name, json_array());
  }
  json_t *digests = json_object();
  for (size_t i = 0; i < summary->triage->input_count; i++) {
    const Input *input = &summary->triage->inputs[i];
    g_autofree char *name = stored_name(input->name);
    json_object_set_new(digests, name, json_string(input->digest.text));
    if (input->result.status != RESULT_FAILING)
      json_array_append_new(json_object_get(object, result_status_name(input->result.status)),
                            json_string(name));
  }
  json_object_set_new(object, "digests", digests);
}

json_t *summary_store(const Summary *summary) {
  json_t *object = stored_new();
  json_t *counts = json_object();
  json_t *buckets = json_array();
  for (size_t i = 0; i < summary->buckets->len; i++)
    json_array_append_new(buckets, store_bucket(summary->buckets->pdata[i]));
  json_object_set_new(object, "counts", counts);
  json_object_set_new(object, "buckets", buckets);
  json_object_set_new(object, "unchecked", store_bugs(summary->unchecked));
  json_object_set_new(object, "closed", store_bugs(summary->closed));
  json_object_set_new(object, "gone", store_gone(summary->gone));
  json_object_set_new(object, "finds", store_finds(summary));
  json_object_set_new(object, "changes", store_changes(summary));
  json_object_set_new(object, "reasons", store_reasons(summary));
  store_inputs(summary, counts, object);
  return object;
}
