#include "triage/bucket.h"

#include <string.h>

static Bucket *bucket_new(const Failure *failure) {
  Bucket *bucket = g_new(Bucket, 1);
  *bucket =
      (Bucket){bug_new(failure), g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), NULL};
  return bucket;
}

static void bucket_free(void *data) {
  Bucket *bucket = data;
  bug_free(bucket->bug);
  g_ptr_array_unref(bucket->inputs);
  g_ptr_array_unref(bucket->carried);
  g_ptr_array_unref(bucket->chosen);
  g_clear_pointer(&bucket->published, g_ptr_array_unref);
  g_free(bucket);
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

static size_t chosen_for(const Bucket *bucket, const char *target) {
  size_t count = 0;
  for (size_t i = 0; i < bucket->chosen->len; i++)
    count += ((const Input *)bucket->chosen->pdata[i])->result.target == target;
  return count;
}

bool bucket_choose(const Triage *triage, Bucket *bucket, GError **error) {
  g_ptr_array_sort(bucket->inputs, compare_sizes);
  g_ptr_array_set_size(bucket->chosen, 0);
  // Every miscompile has been reduced already, to find its bucket.
  const size_t wanted =
      failure_is_wrong_code(bucket_failure(bucket)) ? SIZE_MAX : triage->config.per_bucket;
  const Input *previous = NULL;
  for (size_t i = 0; i < bucket->inputs->len; i++) {
    Input *input = bucket->inputs->pdata[i];
    if ((previous && digest_equal(&previous->result.key, &input->result.key)) ||
        chosen_for(bucket, input->result.target) >= wanted)
      continue;
    previous = input;
    g_ptr_array_add(bucket->chosen, input);
  }
  if (wanted > 0)
    g_ptr_array_extend(bucket->chosen, bucket->carried, NULL, NULL);
  for (size_t i = 0; i < bucket->chosen->len; i++)
    if (!input_load_attempt(triage, bucket->chosen->pdata[i], error))
      return false;
  return true;
}

static int compare_ids(const void *first, const void *second) {
  const Bucket *a = *(Bucket *const *)first;
  const Bucket *b = *(Bucket *const *)second;
  return strcmp(bucket_failure(a)->id.text, bucket_failure(b)->id.text);
}

static void add_input(GPtrArray *buckets, GHashTable *by_id, Input *input) {
  const Failure *failure = input->result.failure;
  if (!failure)
    return;
  Bucket *bucket = g_hash_table_lookup(by_id, failure->id.text);
  if (!bucket) {
    bucket = bucket_new(failure);
    g_hash_table_insert(by_id, (void *)failure->id.text, bucket);
    g_ptr_array_add(buckets, bucket);
  }
  g_ptr_array_add(input->witness ? bucket->carried : bucket->inputs, input);
}

GPtrArray *buckets_load(Triage *triage, GError **error) {
  g_autoptr(GPtrArray) buckets = g_ptr_array_new_with_free_func(bucket_free);
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < triage->input_count; i++) {
    if (!input_load(triage, &triage->inputs[i], error))
      return NULL;
    add_input(buckets, by_id, &triage->inputs[i]);
  }
  for (size_t i = 0; i < triage->carried->len; i++)
    add_input(buckets, by_id, triage->carried->pdata[i]);
  g_ptr_array_sort(buckets, compare_ids);
  for (size_t i = 0; i < buckets->len; i++)
    if (!bucket_choose(triage, buckets->pdata[i], error))
      return NULL;
  return g_steal_pointer(&buckets);
}

Input *bucket_pending_input(const Bucket *bucket) {
  for (size_t i = 0; i < bucket->chosen->len; i++)
    if (!((const Input *)bucket->chosen->pdata[i])->attempt)
      return bucket->chosen->pdata[i];
  return NULL;
}

static bool is_better(const Input *input, const Input *other) {
  if (input_is_reduced(input) != input_is_reduced(other))
    return input_is_reduced(input);
  return input_is_reduced(input) ? attempt_is_better(input->attempt, other->attempt)
                                 : input->size < other->size;
}

static int compare_merits(const void *first, const void *second) {
  const Input *a = *(Input *const *)first;
  const Input *b = *(Input *const *)second;
  return is_better(b, a) - is_better(a, b);
}

static void offer(GPtrArray *bests, Grouping grouping, Input *input) {
  for (size_t i = 0; i < bests->len; i++) {
    const Input *best = bests->pdata[i];
    if (best->result.target != input->result.target ||
        (grouping == FOR_EACH_FAILURE_AND_TARGET &&
         !digest_equal(&best->result.failure->id, &input->result.failure->id)))
      continue;
    if (is_better(input, best))
      bests->pdata[i] = input;
    return;
  }
  g_ptr_array_add(bests, input);
}

GPtrArray *bucket_bests(const Bucket *bucket, Grouping grouping) {
  GPtrArray *bests = g_ptr_array_new();
  for (size_t i = 0; i < bucket->carried->len; i++)
    offer(bests, grouping, bucket->carried->pdata[i]);
  for (size_t i = 0; i < bucket->inputs->len; i++)
    offer(bests, grouping, bucket->inputs->pdata[i]);
  g_ptr_array_sort(bests, compare_merits);
  return bests;
}

void bucket_take_in(Bucket *bucket, const Bucket *other) {
  g_ptr_array_extend(bucket->bug->failures, other->bug->failures, NULL, NULL);
  g_ptr_array_extend(bucket->inputs, other->inputs, NULL, NULL);
  g_ptr_array_extend(bucket->carried, other->carried, NULL, NULL);
  g_ptr_array_extend(bucket->chosen, other->chosen, NULL, NULL);
}

void buckets_merge(GPtrArray *buckets) {
  g_autoptr(GHashTable) by_form = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < buckets->len;) {
    Bucket *bucket = buckets->pdata[i];
    Bucket *home = bucket;
    for (size_t j = 0; j < bucket->chosen->len; j++) {
      const Input *input = bucket->chosen->pdata[j];
      Bucket *first =
          input_is_reduced(input) ? g_hash_table_lookup(by_form, input->attempt->form.text) : NULL;
      home = first ? first : home;
    }
    for (size_t j = 0; j < bucket->chosen->len; j++) {
      const Input *input = bucket->chosen->pdata[j];
      if (input_is_reduced(input))
        g_hash_table_insert(by_form, input->attempt->form.text, home);
    }
    if (home == bucket) {
      i++;
      continue;
    }
    bucket_take_in(home, bucket);
    g_ptr_array_remove_index(buckets, i);
  }
}

bool bucket_matches(const Bucket *bucket, const Failure *failure, Match match) {
  for (size_t i = 0; i < bucket->bug->failures->len; i++)
    if (failure_matches(failure, bucket->bug->failures->pdata[i], match))
      return true;
  return false;
}
