#include "triage/publish.h"

#include "base/files.h"
#include "triage/input.h"

static void published_free(void *data) {
  Published *files = data;
  g_free(files->path);
  g_free(files->lit_test);
  g_free(files->report);
  g_free(files->ir);
  g_free(files->ir_lit_test);
  g_strfreev(files->command);
  g_free(files);
}

bool publish(const Triage *triage, const char *name, GBytes *content, GError **error) {
  g_autofree char *path = triage_path(triage, "%s", name);
  g_autoptr(GBytes) old = file_read(path, MAX_INPUT_BYTES, NULL);
  return (old && g_bytes_equal(old, content)) || stored_write_bytes(path, content, error);
}

// One target's files on their way to a bucket's folder.
typedef struct {
  const Triage *triage;
  const Bucket *bucket;
  const Input *input;
  const char *label; // tells its files from those of the best target, whose label is NULL
} Publishing;

// "test.mir" becomes "buckets/ID/test.mir", or with a label "buckets/ID/test.riscv.mir".
static char *name_in_bucket(const Publishing *publishing, const char *file) {
  const int stem = (int)strcspn(file, ".");
  const char *label = publishing->label;
  return g_strdup_printf("buckets/%s/%.*s%s%s%s", bucket_failure(publishing->bucket)->id.text, stem,
                         file, label ? "." : "", label ? label : "", file + stem);
}

static GBytes *read_reduced(const Triage *triage, const Input *input, const char *file,
                            GError **error) {
  g_autofree char *path = input_attempt_path(triage, input, file);
  return file_read(path, MAX_INPUT_BYTES, error);
}

static bool publish_file(const Publishing *publishing, const char *file, char **name,
                         GError **error) {
  *name = name_in_bucket(publishing, file);
  g_autoptr(GBytes) content = read_reduced(publishing->triage, publishing->input, file, error);
  return content && publish(publishing->triage, *name, content, error);
}

static bool publish_target(const Publishing *publishing, Published *files, GError **error) {
  const Input *input = publishing->input;
  if (input_is_reduced(input)) {
    files->command = g_strdupv(input->attempt->command);
    return publish_file(publishing, reproducer_file(input->attempt), &files->path, error) &&
           publish_file(publishing, lit_test_file(input->attempt), &files->lit_test, error) &&
           publish_file(publishing, REPORT_FILE, &files->report, error) &&
           (!input->attempt->has_ir ||
            (publish_file(publishing, REDUCED_IR_FILE, &files->ir, error) &&
             publish_file(publishing, IR_LIT_TEST_FILE, &files->ir_lit_test, error)));
  }
  g_autoptr(Witness) whole = input_as_witness(publishing->triage, input, error);
  if (!whole)
    return false;
  g_autofree char *file = g_strconcat("smallest", whole->suffix, NULL);
  files->path = name_in_bucket(publishing, file);
  files->command = g_strdupv(whole->command);
  return publish(publishing->triage, files->path, whole->text, error);
}

GPtrArray *bucket_publish(const Triage *triage, const Bucket *bucket, GError **error) {
  g_autoptr(GPtrArray) published = g_ptr_array_new_with_free_func(published_free);
  g_autoptr(GPtrArray) bests = bucket_bests(bucket, FOR_EACH_TARGET);
  for (size_t i = 0; i < bests->len; i++) {
    const Input *input = bests->pdata[i];
    const char *target = input->result.target ? input->result.target : "other";
    Published *files = g_new0(Published, 1);
    files->input = input;
    g_ptr_array_add(published, files);
    if (!publish_target(&(Publishing){triage, bucket, input, i ? target : NULL}, files, error))
      return NULL;
  }
  return g_steal_pointer(&published);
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

bool bucket_add_witnesses(const Triage *triage, const Bucket *bucket, GPtrArray *witnesses,
                          GError **error) {
  g_autoptr(GPtrArray) bests = bucket_bests(bucket, FOR_EACH_FAILURE_AND_TARGET);
  for (size_t i = 0; i < bests->len; i++) {
    g_autoptr(Witness) witness = witness_of(triage, bests->pdata[i], error);
    if (!witness)
      return false;
    if (g_bytes_get_size(witness->text) <= MAX_WITNESS_BYTES)
      g_ptr_array_add(witnesses, g_steal_pointer(&witness));
  }
  return true;
}
