#include "triage/summary.h"

static json_t *store_failures(const GPtrArray *failures, const char *status) {
  json_t *array = json_array();
  for (size_t i = 0; failures && i < failures->len; i++) {
    json_t *object = json_object();
    failure_store(failures->pdata[i], object);
    if (status)
      json_object_set_new(object, "status", json_string(status));
    json_array_append_new(array, object);
  }
  return array;
}

static json_t *store_reductions(const Bucket *bucket) {
  json_t *array = json_array();
  for (size_t i = 0; i < bucket->chosen->len; i++) {
    const Input *input = bucket->chosen->pdata[i];
    if (!input->attempt)
      continue;
    json_t *object = json_pack("{so}", "input", stored_name_json(input->name));
    attempt_store_figures(input->attempt, object);
    json_array_append_new(array, object);
  }
  return array;
}

static json_t *store_bucket(const BucketEntry *entry) {
  const Bucket *bucket = entry->bucket;
  json_t *object = json_object();
  failure_store(bucket->failure, object);
  json_object_set_new(object, "status", json_string(bucket->known ? "known" : "new"));
  json_object_set_new(object, "merged", store_failures(bucket->merged, NULL));
  json_object_set_new(object, "reduced", json_of_text(entry->path));
  json_object_set_new(object, "command", json_of_words((const char *const *)entry->command));
  json_object_set_new(object, "lit_test", json_of_text(entry->lit_test));
  json_object_set_new(object, "reduced_ir", json_of_text(entry->ir));
  json_object_set_new(object, "ir_lit_test", json_of_text(entry->ir_lit_test));
  json_object_set_new(object, "report", json_of_text(entry->report));
  json_object_set_new(object, "reductions", store_reductions(bucket));
  json_t *inputs = json_array();
  for (size_t i = 0; i < bucket->inputs->len; i++)
    json_array_append_new(inputs, stored_name_json(((Input *)bucket->inputs->pdata[i])->name));
  json_object_set_new(object, "inputs", inputs);
  return object;
}

static json_t *store_apart(const Triage *triage, ResultStatus status) {
  json_t *array = json_array();
  for (size_t i = 0; i < triage->input_count; i++) {
    const Input *input = &triage->inputs[i];
    if (input->result.status == status)
      json_array_append_new(array, stored_name_json(input->name));
  }
  return array;
}

json_t *summary_store(const Summary *summary) {
  json_t *buckets = json_array();
  for (size_t i = 0; i < summary->entries->len; i++)
    json_array_append_new(buckets, store_bucket(&g_array_index(summary->entries, BucketEntry, i)));
  json_t *finds = json_array();
  for (size_t i = 0; i < summary->finds->len; i++) {
    const FreeFind *kept = &g_array_index(summary->finds, FreeFind, i);
    json_t *find = find_store(kept->find);
    json_object_set_new(find, "file", json_string(kept->path));
    json_array_append_new(finds, find);
  }

  json_t *object = stored_new();
  json_t *counts = json_object();
  json_object_set_new(object, "counts", counts);
  json_object_set_new(object, "buckets", buckets);
  json_object_set_new(object, "gone", store_failures(summary->gone, "gone"));
  json_object_set_new(object, "finds", finds);
  for (ResultStatus status = RESULT_PENDING; status <= RESULT_UNREADABLE; status++) {
    const char *name = result_status_name(status);
    json_object_set_new(counts, name, json_integer((json_int_t)summary->counts[status]));
    if (status != RESULT_FAILING)
      json_object_set_new(object, name, store_apart(summary->triage, status));
  }
  return object;
}
