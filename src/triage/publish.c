#include "triage/publish.h"

#include "base/files.h"
#include "triage/input.h"

static void published_free(void *data) {
  Published *files = data;
  for (AttemptFile file = 0; file < ATTEMPT_FILES; file++)
    g_free(files->paths[file]);
  g_strfreev(files->command);
  g_free(files);
}

bool publish(const Triage *triage, const char *name, GBytes *content, GError **error) {
  g_autofree char *path = triage_path(triage, "%s", name);
  g_autoptr(GBytes) old = file_read(path, MAX_INPUT_BYTES, NULL);
  return (old && g_bytes_equal(old, content)) || stored_write_bytes(path, content, error);
}

// "test.mir" becomes "buckets/ID/test.mir" for the best target, and "buckets/ID/test.riscv.mir" for
// another.
static char *name_in_bucket(const Bucket *bucket, const Published *files, const char *name) {
  const int stem = (int)strcspn(name, ".");
  const char *target = files->input->result.target ? files->input->result.target : "other";
  const bool is_best = files == bucket_best(bucket);
  return g_strdup_printf("buckets/%s/%.*s%s%s%s", bucket_failure(bucket)->id.text, stem, name,
                         is_best ? "" : ".", is_best ? "" : target, name + stem);
}

static GBytes *read_reduced(const Triage *triage, const Input *input, const char *file,
                            GError **error) {
  g_autofree char *path = input_attempt_path(triage, input, file);
  return file_read(path, MAX_INPUT_BYTES, error);
}

static bool publish_reduced(const Triage *triage, const Bucket *bucket, Published *files,
                            GError **error) {
  files->command = g_strdupv(files->input->attempt->command);
  for (AttemptFile file = 0; file < ATTEMPT_FILES; file++) {
    const char *name = attempt_file(files->input->attempt, file);
    if (!name)
      continue;
    files->paths[file] = name_in_bucket(bucket, files, name);
    g_autoptr(GBytes) content = read_reduced(triage, files->input, name, error);
    if (!content || !publish(triage, files->paths[file], content, error))
      return false;
  }
  return true;
}

static bool publish_whole(const Triage *triage, const Bucket *bucket, Published *files,
                          GError **error) {
  g_autoptr(Witness) whole = input_as_witness(triage, files->input, error);
  if (!whole)
    return false;
  g_autofree char *name = g_strconcat("smallest", whole->suffix, NULL);
  files->paths[FILE_REPRODUCER] = name_in_bucket(bucket, files, name);
  files->command = g_strdupv(whole->command);
  return publish(triage, files->paths[FILE_REPRODUCER], whole->text, error);
}

// IR outlasts a change of llc better than MIR does, and it also tests a fix in an earlier pass.
static Witness *witness_of(const Triage *triage, const Input *input, GError **error) {
  const Attempt *attempt = input->attempt;
  // Where a compile fails only by -Werror, llc merely warns about the reproducer.
  if (!input_is_reduced(input) ||
      (attempt->shown && g_str_equal(attempt->shown->signature, "success")))
    return input_as_witness(triage, input, error);
  const char *file = attempt->has_ir ? REDUCED_IR_FILE : REDUCED_FILE;
  g_autoptr(GBytes) text = read_reduced(triage, input, file, error);
  if (!text)
    return NULL;
  return witness_new(attempt->shown ? attempt->shown : input->result.failure,
                     as_words(attempt->has_ir ? attempt->ir_command : attempt->command), text,
                     strchr(file, '.'));
}

static bool add_witnesses(const Triage *triage, Bucket *bucket, GError **error) {
  g_autoptr(GPtrArray) bests = bucket_bests(bucket, FOR_EACH_FAILURE_AND_TARGET);
  for (size_t i = 0; i < bests->len; i++) {
    g_autoptr(Witness) witness = witness_of(triage, bests->pdata[i], error);
    if (!witness)
      return false;
    if (g_bytes_get_size(witness->text) <= MAX_WITNESS_BYTES)
      g_ptr_array_add(bucket->bug->witnesses, g_steal_pointer(&witness));
  }
  return true;
}

bool bucket_publish(const Triage *triage, Bucket *bucket, GError **error) {
  bucket->published = g_ptr_array_new_with_free_func(published_free);
  g_autoptr(GPtrArray) bests = bucket_bests(bucket, FOR_EACH_TARGET);
  for (size_t i = 0; i < bests->len; i++) {
    Published *files = g_new0(Published, 1);
    files->input = bests->pdata[i];
    g_ptr_array_add(bucket->published, files);
    if (input_is_reduced(files->input) ? !publish_reduced(triage, bucket, files, error)
                                       : !publish_whole(triage, bucket, files, error))
      return false;
  }
  return add_witnesses(triage, bucket, error);
}
