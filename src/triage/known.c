#include "triage/known.h"

#include "base/error.h"

static bool add_failure(const char *name, json_t *object, GPtrArray *failures, GError **error) {
  Failure *failure = failure_parse(name, object, error);
  if (failure)
    g_ptr_array_add(failures, failure);
  return failure != NULL;
}

GPtrArray *known_parse(const char *name, GBytes *summary, GError **error) {
  g_autoptr(json_t) object = stored_parse(name, summary, error);
  if (!object)
    return NULL;
  const json_t *buckets = json_object_get(object, "buckets");
  if (!json_is_array(buckets)) {
    fail(error, ERROR_INPUT, "%s: has no list of \"buckets\", so it is not a summary", name);
    return NULL;
  }
  g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (size_t i = 0; i < json_array_size(buckets); i++) {
    json_t *bucket = json_array_get(buckets, i);
    GPtrArray *failures = g_ptr_array_new_with_free_func((GDestroyNotify)failure_unref);
    g_ptr_array_add(known, failures);
    if (!add_failure(name, bucket, failures, error))
      return NULL;
    const json_t *merged = json_object_get(bucket, "merged");
    for (size_t j = 0; j < json_array_size(merged); j++)
      if (!add_failure(name, json_array_get(merged, j), failures, error))
        return NULL;
  }
  return g_steal_pointer(&known);
}
