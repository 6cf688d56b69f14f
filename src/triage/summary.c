#include "triage/summary.h"

#include "triage/carry.h"
#include "triage/finds.h"
#include "triage/follow.h"

static Summary *summary_new(const Triage *triage) {
  Summary *summary = g_new(Summary, 1);
  *summary = (Summary){.triage = triage,
                       .finds = g_ptr_array_new(),
                       .unchecked = g_ptr_array_new(),
                       .closed = g_ptr_array_new(),
                       .gone = g_ptr_array_new(),
                       .changes = g_array_new(false, false, sizeof(Change)),
                       .reasons = g_array_new(false, false, sizeof(Reason))};
  return summary;
}

void summary_free(Summary *summary) {
  g_ptr_array_unref(summary->finds);
  g_clear_pointer(&summary->buckets, g_ptr_array_unref);
  g_ptr_array_unref(summary->unchecked);
  g_ptr_array_unref(summary->closed);
  g_ptr_array_unref(summary->gone);
  g_array_unref(summary->changes);
  g_array_unref(summary->reasons);
  g_free(summary);
}

// Not by id: a find may have a shorter command than the inputs, or an id of an earlier release.
static bool is_listed(const Summary *summary, const Failure *failure) {
  for (size_t i = 0; i < summary->finds->len; i++)
    if (failure_matches(failure, ((const Witness *)summary->finds->pdata[i])->failure,
                        MATCH_SAME_BUILD))
      return true;
  for (size_t i = 0; i < summary->buckets->len; i++)
    if (bucket_matches(summary->buckets->pdata[i], failure, MATCH_SAME_BUILD))
      return true;
  return false;
}

static bool gather_finds(Summary *summary, const Input *input, GError **error) {
  for (size_t i = 0; input->attempt && i < input->attempt->finds->len; i++) {
    Witness *find = input->attempt->finds->pdata[i];
    if (is_listed(summary, find->failure))
      continue;
    g_ptr_array_add(summary->finds, find);
    if (!find_publish(summary->triage, input, find, error))
      return false;
  }
  return true;
}

static bool add_bucket(Summary *summary, Bucket *bucket, const char *today, GError **error) {
  bug_inherit(bucket->bug, today);
  summary->states[bucket->bug->state]++;
  summary->pending_buckets += bucket_pending_input(bucket) != NULL;
  if (!bucket_publish(summary->triage, bucket, error))
    return false;
  bucket_keep_unchecked(summary->triage, bucket);
  for (size_t i = 0; i < bucket->chosen->len; i++)
    if (!gather_finds(summary, bucket->chosen->pdata[i], error))
      return false;
  return true;
}

static bool is_in_bucket(const Summary *summary, const Bug *bug) {
  for (size_t i = 0; i < summary->buckets->len; i++)
    if (g_ptr_array_find(((Bucket *)summary->buckets->pdata[i])->bug->earlier, bug, NULL))
      return true;
  return false;
}

static void settle_bugs(Summary *summary, const GPtrArray *bugs, const char *today) {
  for (size_t i = 0; i < bugs->len; i++) {
    Bug *bug = bugs->pdata[i];
    if (is_in_bucket(summary, bug))
      continue;
    if (!bug_is_closed(bug)) {
      bug_settle(summary->triage, bug, today);
      summary->states[bug->state]++;
      if (bug_is_closed(bug))
        g_ptr_array_add(summary->gone, bug);
    }
    g_ptr_array_add(bug_is_closed(bug) ? summary->closed : summary->unchecked, bug);
  }
}

// `bucket` is the input's, or NULL.
static void add_change(Summary *summary, const Input *input, const Bucket *bucket) {
  const Earlier *earlier = input_earlier(summary->triage, input);
  const ResultStatus status = input->result.status;
  if (!earlier || status == RESULT_PENDING ||
      (bucket ? g_ptr_array_find(bucket->bug->earlier, earlier->bug, NULL)
              : status == earlier->status))
    return;
  const Change change = {input,
                         earlier->bug ? bug_failure(earlier->bug)->id.text
                                      : result_status_name(earlier->status),
                         bucket ? bucket_failure(bucket)->id.text : result_status_name(status)};
  g_array_append_val(summary->changes, change);
}

static int compare_changes(const void *first, const void *second) {
  return strcmp(((const Change *)first)->input->name, ((const Change *)second)->input->name);
}

static void list_changes(Summary *summary) {
  const Triage *triage = summary->triage;
  for (size_t i = 0; i < triage->input_count; i++)
    if (triage->inputs[i].result.status != RESULT_FAILING)
      add_change(summary, &triage->inputs[i], NULL);
  for (size_t i = 0; i < summary->buckets->len; i++) {
    const Bucket *bucket = summary->buckets->pdata[i];
    for (size_t j = 0; j < bucket->inputs->len; j++)
      add_change(summary, bucket->inputs->pdata[j], bucket);
  }
  g_array_sort(summary->changes, compare_changes);
}

static int compare_reasons(const void *first, const void *second) {
  const Reason *a = first, *b = second;
  return (a->count < b->count) - (a->count > b->count);
}

static void count_inputs(Summary *summary) {
  g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal); // counted from 1
  for (size_t i = 0; i < summary->triage->input_count; i++) {
    const Result *result = &summary->triage->inputs[i].result;
    summary->counts[result->status]++;
    if (!result->reason)
      continue;
    if (!g_hash_table_contains(places, result->reason)) {
      g_array_append_vals(summary->reasons, &(Reason){result->status, result->reason, 0}, 1);
      g_hash_table_insert(places, result->reason, GUINT_TO_POINTER(summary->reasons->len));
    }
    const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, result->reason));
    g_array_index(summary->reasons, Reason, place - 1).count++;
  }
  g_array_sort(summary->reasons, compare_reasons);
}

static int compare_counts(const void *first, const void *second) {
  const Bucket *a = *(Bucket *const *)first;
  const Bucket *b = *(Bucket *const *)second;
  return (a->inputs->len < b->inputs->len) - (a->inputs->len > b->inputs->len);
}

Summary *summary_gather(Triage *triage, GError **error) {
  g_autoptr(Summary) summary = summary_new(triage);
  if (!triage_carry(triage, error) || !(summary->buckets = buckets_load(triage, error)))
    return NULL;
  const Known *known = triage->config.known;
  buckets_merge(summary->buckets);
  if (known)
    buckets_follow(triage, summary->buckets);
  g_ptr_array_sort(summary->buckets, compare_counts);

  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char *today = g_date_time_format(now, "%F");
  for (size_t i = 0; i < summary->buckets->len; i++)
    if (!add_bucket(summary, summary->buckets->pdata[i], today, error))
      return NULL;
  if (known) {
    settle_bugs(summary, known->bugs, today);
    list_changes(summary);
  }
  count_inputs(summary);
  return g_steal_pointer(&summary);
}
