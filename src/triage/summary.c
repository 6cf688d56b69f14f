#include "triage/summary.h"

#include "base/files.h"
#include "stages/front/input_kind.h"
#include "triage/finds.h"
#include "triage/input.h"

static void clear_entry(void *data) {
  BucketEntry *entry = data;
  g_free(entry->path);
  g_free(entry->lit_test);
  g_free(entry->ir);
  g_free(entry->ir_lit_test);
  g_free(entry->report);
  g_strfreev(entry->command);
}

static void clear_free_find(void *data) {
  g_free(((FreeFind *)data)->path);
}

void summary_free(Summary *summary) {
  g_array_unref(summary->entries);
  g_array_unref(summary->finds);
  g_clear_pointer(&summary->buckets, g_ptr_array_unref);
  g_clear_pointer(&summary->gone, g_ptr_array_unref);
  g_free(summary);
}

// `name` is relative to the output folder. A file that is already right keeps its time of change.
static bool publish(const Triage *triage, const char *name, GBytes *content, GError **error) {
  g_autofree char *path = triage_path(triage, "%s", name);
  g_autoptr(GBytes) old = file_read(path, MAX_INPUT_BYTES, NULL);
  return (old && g_bytes_equal(old, content)) || stored_write_bytes(path, content, error);
}

static bool publish_copy(const Triage *triage, const char *name, const char *source,
                         GError **error) {
  g_autoptr(GBytes) content = file_read(source, MAX_INPUT_BYTES, error);
  return content && publish(triage, name, content, error);
}

static bool publish_file(const Triage *triage, const BucketEntry *entry, const char *file,
                         char **name, GError **error) {
  *name = g_strdup_printf("buckets/%s/%s", entry->bucket->failure->id.text, file);
  g_autofree char *source = input_attempt_path(triage, entry->best, file);
  return publish_copy(triage, *name, source, error);
}

static bool publish_bucket(const Triage *triage, BucketEntry *entry, GError **error) {
  const Input *best = entry->best;
  if (input_is_reduced(best)) {
    entry->command = g_strdupv(best->attempt->command);
    return publish_file(triage, entry, REDUCED_FILE, &entry->path, error) &&
           publish_file(triage, entry, LIT_TEST_FILE, &entry->lit_test, error) &&
           publish_file(triage, entry, REPORT_FILE, &entry->report, error) &&
           (!best->attempt->has_ir ||
            (publish_file(triage, entry, REDUCED_IR_FILE, &entry->ir, error) &&
             publish_file(triage, entry, IR_LIT_TEST_FILE, &entry->ir_lit_test, error)));
  }
  g_autofree char *source = g_build_filename(triage->config.folder, best->name, NULL);
  g_autoptr(GBytes) content = file_read(source, MAX_INPUT_BYTES, error);
  if (!content)
    return false;
  entry->path = g_strdup_printf("buckets/%s/smallest%s", entry->bucket->failure->id.text,
                                input_suffix(input_kind(content)));
  entry->command = input_command(triage, best, content, error);
  return entry->command && publish(triage, entry->path, content, error);
}

static bool is_listed(const Summary *summary, const Digest *id) {
  for (size_t i = 0; i < summary->finds->len; i++)
    if (digest_equal(&g_array_index(summary->finds, FreeFind, i).find->failure->id, id))
      return true;
  return g_hash_table_contains(summary->triage->failures, id->text);
}

static bool gather_finds(Summary *summary, const Bucket *bucket, GError **error) {
  for (size_t i = 0; i < bucket->chosen->len; i++) {
    const Input *input = bucket->chosen->pdata[i];
    for (size_t j = 0; input->attempt && j < input->attempt->finds->len; j++) {
      const Find *find = &g_array_index(input->attempt->finds, Find, j);
      if (is_listed(summary, &find->failure->id))
        continue;
      const FreeFind kept = {
          find, bucket, g_strdup_printf("finds/%s%s", find->failure->id.text, find_suffix(find))};
      g_array_append_val(summary->finds, kept);
      g_autofree char *source = find_path(summary->triage, input, find);
      if (!publish_copy(summary->triage, kept.path, source, error))
        return false;
    }
  }
  return true;
}

// Which failures merge depends on the inputs of the day, so any one id in common is a match.
static void compare_with_known(Summary *summary, const GPtrArray *known) {
  summary->gone = g_ptr_array_new();
  for (size_t i = 0; i < known->len; i++) {
    const GPtrArray *failures = known->pdata[i];
    bool gone = true;
    for (size_t j = 0; j < failures->len; j++)
      for (size_t k = 0; k < summary->buckets->len; k++) {
        Bucket *bucket = summary->buckets->pdata[k];
        if (bucket_has_failure(bucket, failures->pdata[j])) {
          bucket->known = true;
          gone = false;
        }
      }
    if (gone)
      g_ptr_array_add(summary->gone, failures->pdata[0]);
  }
}

static int compare_counts(const void *first, const void *second) {
  const Bucket *a = *(Bucket *const *)first;
  const Bucket *b = *(Bucket *const *)second;
  return (a->inputs->len < b->inputs->len) - (a->inputs->len > b->inputs->len);
}

Summary *summary_gather(Triage *triage, const GPtrArray *known, GError **error) {
  g_autoptr(Summary) summary = g_new0(Summary, 1);
  summary->triage = triage;
  summary->entries = g_array_new(false, false, sizeof(BucketEntry));
  g_array_set_clear_func(summary->entries, clear_entry);
  summary->finds = g_array_new(false, false, sizeof(FreeFind));
  g_array_set_clear_func(summary->finds, clear_free_find);
  summary->buckets = buckets_load(triage, error);
  if (!summary->buckets)
    return NULL;
  buckets_merge(summary->buckets);
  g_ptr_array_sort(summary->buckets, compare_counts);
  if (known)
    compare_with_known(summary, known);

  for (size_t i = 0; i < triage->input_count; i++)
    summary->counts[triage->inputs[i].result.status]++;
  for (size_t i = 0; i < summary->buckets->len; i++) {
    const Bucket *bucket = summary->buckets->pdata[i];
    summary->new_buckets += !bucket->known;
    summary->pending_buckets += bucket_is_pending(bucket);
    const BucketEntry entry = {.bucket = bucket, .best = bucket_best(bucket)};
    g_array_append_val(summary->entries, entry);
    if (!publish_bucket(triage, &g_array_index(summary->entries, BucketEntry, i), error) ||
        !gather_finds(summary, bucket, error))
      return NULL;
  }
  return g_steal_pointer(&summary);
}
