#include "triage/result.h"

#include "base/error.h"
#include "triage/target.h"

static const char *const STATUS_NAMES[RESULT_STATUS_COUNT] = {
    [RESULT_PENDING] = "pending",     [RESULT_FAILING] = "failing",
    [RESULT_PASSING] = "passing",     [RESULT_HANGING] = "hanging",
    [RESULT_FLAKY] = "flaky",         [RESULT_UNREADABLE] = "unreadable",
    [RESULT_UNDEFINED] = "undefined",
};

void result_clear(Result *result) {
  result->failure = NULL;
  g_clear_pointer(&result->reason, g_free);
  result->status = RESULT_PENDING;
  result->outdated = false;
}

const char *result_status_name(ResultStatus status) {
  return STATUS_NAMES[status];
}

json_t *result_store(const Result *result, const char *input_name) {
  json_t *object = stored_new();
  json_object_set_new(object, "input", stored_name_json(input_name));
  json_object_set_new(object, "key", json_string(result->key.text));
  json_object_set_new(object, "status", json_string(STATUS_NAMES[result->status]));
  if (result->failure)
    json_object_update_new(object, failure_store(result->failure));
  if (result->failure && result->target)
    json_object_set_new(object, "compiled_for", json_string(result->target));
  if (result->reason)
    json_object_set_new(object, "reason", json_of_text(result->reason));
  if (result->status == RESULT_HANGING)
    json_object_set_new(object, "timeout", json_real(result->timeout));
  return object;
}

bool result_parse(const char *name, GBytes *text, Result *result, GError **error) {
  g_autoptr(json_t) object = stored_parse(name, text, error);
  const char *key, *status, *reason = NULL;
  if (!object || !stored_unpack(name, object, error, "{ss ss s?s s?F}", "key", &key, "status",
                                &status, "reason", &reason, "timeout", &result->timeout))
    return false;
  for (ResultStatus known = RESULT_FAILING; known < RESULT_STATUS_COUNT; known++)
    if (g_str_equal(status, STATUS_NAMES[known]))
      result->status = known;
  if (result->status == RESULT_PENDING || !digest_parse(key, &result->key))
    return fail(error, ERROR_INPUT, "%s: \"status\" or \"key\" is damaged", name);
  result->reason = g_strdup(reason);
  result->target = target_of_triple(stored_text(object, "compiled_for"));
  result->outdated = stored_version(object) == 1 &&
                     (result->status == RESULT_FAILING || result->status == RESULT_UNREADABLE);
  if (result->status != RESULT_FAILING)
    return true;
  result->failure = failure_parse(name, object, error);
  return result->failure != NULL;
}
