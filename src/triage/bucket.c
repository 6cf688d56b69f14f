#include "triage/bucket.h"

#include "base/files.h"
#include "triage/input.h"

#include <string.h>
#include <sys/stat.h>

static Bucket *bucket_new(const Failure *failure) {
  Bucket *bucket = g_new(Bucket, 1);
  *bucket = (Bucket){.failure = failure,
                     .merged = g_ptr_array_new(),
                     .inputs = g_ptr_array_new(),
                     .chosen = g_ptr_array_new()};
  return bucket;
}

static void bucket_free(void *data) {
  Bucket *bucket = data;
  g_ptr_array_unref(bucket->merged);
  g_ptr_array_unref(bucket->inputs);
  g_ptr_array_unref(bucket->chosen);
  g_free(bucket);
}

bool input_is_reduced(const Input *input) {
  return input->attempt && !input->attempt->problem;
}

char *input_attempt_path(const Triage *triage, const Input *input, const char *name) {
  return triage_path(triage, "reductions/%s%s/%s", input->result.key.text,
                     triage->config.narrow ? "-narrow" : "", name);
}

// A power cut can leave a file empty that had been written.
static bool has_its_files(const Triage *triage, const Input *input, const Attempt *attempt) {
  const char *names[] = {REDUCED_FILE,     LIT_TEST_FILE,
                         REPORT_FILE,      attempt->has_ir ? REDUCED_IR_FILE : NULL,
                         IR_LIT_TEST_FILE, NULL};
  for (size_t i = 0; names[i]; i++) {
    g_autofree char *path = input_attempt_path(triage, input, names[i]);
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0)
      return false;
  }
  return true;
}

static bool load_attempt(const Triage *triage, Input *input, GError **error) {
  g_autofree char *path = input_attempt_path(triage, input, ATTEMPT_FILE);
  g_autoptr(GBytes) text = input->attempt ? NULL : file_read(path, MAX_INPUT_BYTES, NULL);
  if (!text)
    return true;
  g_autoptr(GError) problem = NULL;
  g_autoptr(Attempt) attempt = attempt_parse(path, text, &problem);
  if (!attempt)
    return stored_can_be_redone(problem, error);
  const double limit = triage->config.time_limit;
  const bool has_more_time =
      attempt->reached_limit > 0 && (limit == 0 || limit > attempt->reached_limit);
  if (!has_more_time &&
      (attempt->problem ? !attempt->predates_ir : has_its_files(triage, input, attempt)))
    input->attempt = g_steal_pointer(&attempt);
  return true;
}

// Inputs with the same bytes end up side by side, and names decide nothing else.
static int compare_sizes(const void *first, const void *second) {
  const Input *a = *(Input *const *)first;
  const Input *b = *(Input *const *)second;
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  const int order = strcmp(a->result.key.text, b->result.key.text);
  return order ? order : strcmp(a->name, b->name);
}

bool bucket_choose(const Triage *triage, Bucket *bucket, GError **error) {
  g_ptr_array_sort(bucket->inputs, compare_sizes);
  g_ptr_array_set_size(bucket->chosen, 0);
  const Input *previous = NULL;
  for (size_t i = 0; i < bucket->inputs->len && bucket->chosen->len < triage->config.per_bucket;
       i++) {
    Input *input = bucket->inputs->pdata[i];
    if (previous && digest_equal(&previous->result.key, &input->result.key))
      continue;
    previous = input;
    g_ptr_array_add(bucket->chosen, input);
    if (!load_attempt(triage, input, error))
      return false;
  }
  return true;
}

static int compare_ids(const void *first, const void *second) {
  const Bucket *a = *(Bucket *const *)first;
  const Bucket *b = *(Bucket *const *)second;
  return strcmp(a->failure->id.text, b->failure->id.text);
}

GPtrArray *buckets_load(Triage *triage, GError **error) {
  g_autoptr(GPtrArray) buckets = g_ptr_array_new_with_free_func(bucket_free);
  g_autoptr(GHashTable) by_failure = g_hash_table_new(NULL, NULL);
  for (size_t i = 0; i < triage->input_count; i++) {
    Input *input = &triage->inputs[i];
    if (!input_load(triage, input, error))
      return NULL;
    if (input->result.status != RESULT_FAILING)
      continue;
    Bucket *bucket = g_hash_table_lookup(by_failure, input->result.failure);
    if (!bucket) {
      bucket = bucket_new(input->result.failure);
      g_hash_table_insert(by_failure, input->result.failure, bucket);
      g_ptr_array_add(buckets, bucket);
    }
    g_ptr_array_add(bucket->inputs, input);
  }
  g_ptr_array_sort(buckets, compare_ids);
  for (size_t i = 0; i < buckets->len; i++)
    if (!bucket_choose(triage, buckets->pdata[i], error))
      return NULL;
  return g_steal_pointer(&buckets);
}

bool bucket_is_pending(const Bucket *bucket) {
  for (size_t i = 0; i < bucket->chosen->len; i++)
    if (!((const Input *)bucket->chosen->pdata[i])->attempt)
      return true;
  return false;
}

Input *bucket_best(const Bucket *bucket) {
  Input *best = bucket->inputs->pdata[0];
  for (size_t i = 0; i < bucket->chosen->len; i++) {
    Input *input = bucket->chosen->pdata[i];
    if (input_is_reduced(input) &&
        (!best->attempt || attempt_is_better(input->attempt, best->attempt)))
      best = input;
  }
  return best;
}

void buckets_merge(GPtrArray *buckets) {
  g_autoptr(GHashTable) by_form = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < buckets->len;) {
    Bucket *bucket = buckets->pdata[i];
    const Input *best = bucket_best(bucket);
    char *form = input_is_reduced(best) ? best->attempt->form.text : NULL;
    Bucket *first = form ? g_hash_table_lookup(by_form, form) : NULL;
    if (first) {
      g_ptr_array_add(first->merged, (void *)bucket->failure);
      g_ptr_array_extend(first->inputs, bucket->inputs, NULL, NULL);
      g_ptr_array_extend(first->chosen, bucket->chosen, NULL, NULL);
      g_ptr_array_remove_index(buckets, i);
      continue;
    }
    if (form)
      g_hash_table_insert(by_form, form, bucket);
    i++;
  }
}

bool bucket_has_failure(const Bucket *bucket, const Failure *failure) {
  for (size_t i = 0; i < bucket->merged->len; i++)
    if (failure_matches(bucket->merged->pdata[i], failure))
      return true;
  return failure_matches(bucket->failure, failure);
}
