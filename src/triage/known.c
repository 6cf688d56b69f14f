#include "triage/known.h"

#include "base/error.h"
#include "base/files.h"
#include "base/rule.h"
#include "stages/front/input_kind.h"
#include "triage/run_line.h"
#include "triage/target.h"

void known_free(Known *known) {
  g_ptr_array_unref(known->bugs);
  g_hash_table_unref(known->inputs);
  g_free(known);
}

// The file that a field of `bucket` names; NULL unless it is in that bucket's folder.
static GBytes *read_beside(const char *summary, const json_t *bucket, const char *field) {
  static Rule in_bucket = {.source = "^buckets/\\w+/\\w[\\w.]*\\z"};
  const char *name = stored_text(bucket, field);
  if (!name || !rule_matches(&in_bucket, name))
    return NULL;
  g_autofree char *folder = g_path_get_dirname(summary);
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return file_is_stream(path) ? NULL : file_read(path, MAX_WITNESS_BYTES, NULL);
}

// Version 1 has no witness and no target. It keeps the command for reduced IR only in its lit test.
static void upgrade_bucket(const char *path, const json_t *bucket, Bug *bug) {
  g_auto(GStrv) words = stored_parse_words(json_object_get(bucket, "command"));
  if (!words)
    return;
  g_autoptr(Command) command = command_parse(as_words(words));
  g_autoptr(GBytes) lit_test = read_beside(path, bucket, "ir_lit_test");
  g_auto(GStrv) for_ir = lit_test ? run_line_command(lit_test, "llc", ".", NULL) : NULL;
  g_autoptr(GBytes) text = read_beside(path, bucket, for_ir ? "reduced_ir" : "reduced");
  for (size_t i = 0; i < bug->failures->len; i++) {
    Failure failure = *(const Failure *)bug->failures->pdata[i];
    failure.target = target_of(command, text);
    bug->failures->pdata[i] = (void *)failure_intern(failure);
  }
  if (text)
    g_ptr_array_add(bug->witnesses, witness_new(bug_failure(bug), as_words(for_ir ? for_ir : words),
                                                text, input_suffix(input_kind(text))));
}

static void add_inputs(Known *known, const json_t *summary, const json_t *names, Earlier earlier) {
  for (size_t i = 0; i < json_array_size(names); i++) {
    const char *name = json_string_value(json_array_get(names, i));
    if (!name)
      continue;
    Earlier *input = g_memdup2(&earlier, sizeof earlier);
    const char *digest = stored_text(json_object_get(summary, "digests"), name);
    if (digest)
      digest_parse(digest, &input->digest);
    g_hash_table_insert(known->inputs, g_strdup(name), input);
  }
}

static bool add_bugs(Known *known, const char *path, const json_t *summary, const char *field,
                     GError **error) {
  const json_t *list = json_object_get(summary, field);
  for (size_t i = 0; i < json_array_size(list); i++) {
    json_t *object = json_array_get(list, i);
    Bug *bug = bug_parse(path, object, error);
    if (!bug)
      return false;
    g_ptr_array_add(known->bugs, bug);
    if (stored_version(summary) == 1)
      upgrade_bucket(path, object, bug);
    add_inputs(known, summary, json_object_get(object, "inputs"),
               (Earlier){.status = RESULT_FAILING, .bug = bug});
  }
  return true;
}

Known *known_parse(const char *path, GBytes *summary, GError **error) {
  g_autoptr(json_t) object = stored_parse(path, summary, error);
  if (!object)
    return NULL;
  if (!json_is_array(json_object_get(object, "buckets"))) {
    fail(error, ERROR_INPUT, "%s: has no list of \"buckets\", so it is not a summary", path);
    return NULL;
  }
  g_autoptr(Known) known = g_new(Known, 1);
  *known = (Known){g_ptr_array_new_with_free_func((GDestroyNotify)bug_free),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  if (!add_bugs(known, path, object, "buckets", error) ||
      !add_bugs(known, path, object, "unchecked", error) ||
      !add_bugs(known, path, object, "closed", error))
    return NULL;
  for (ResultStatus status = RESULT_PASSING; status < RESULT_STATUS_COUNT; status++)
    add_inputs(known, object, json_object_get(object, result_status_name(status)),
               (Earlier){.status = status});
  return g_steal_pointer(&known);
}

Known *known_read(const char *path, GError **error) {
  g_autoptr(GBytes) text = file_read(path, MAX_INPUT_BYTES, error);
  return text ? known_parse(path, text, error) : NULL;
}
