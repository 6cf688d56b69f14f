#include "triage/bug.h"

static const char *const STATE_NAMES[BUG_STATE_COUNT] = {
    [BUG_NEW] = "new",     [BUG_BACK] = "back",
    [BUG_OPEN] = "open",   [BUG_UNCHECKED] = "unchecked",
    [BUG_FIXED] = "fixed", [BUG_CHANGED] = "changed"};

Bug *bug_new(void) {
  Bug *bug = g_new(Bug, 1);
  *bug = (Bug){.failures = g_ptr_array_new_with_free_func((GDestroyNotify)failure_unref),
               .witnesses = witnesses_new(),
               .state = BUG_OPEN};
  return bug;
}

void bug_free(Bug *bug) {
  g_ptr_array_unref(bug->failures);
  g_ptr_array_unref(bug->witnesses);
  g_free(bug->first_seen);
  g_free(bug->note);
  g_free(bug->reason);
  g_free(bug->closed_on);
  g_clear_pointer(&bug->became, failure_unref);
  g_free(bug);
}

bool bug_has_id(const Bug *bug, const char *id) {
  for (size_t i = 0; i < bug->failures->len; i++)
    if (g_str_equal(((const Failure *)bug->failures->pdata[i])->id.text, id))
      return true;
  return false;
}

const char *bug_state_name(BugState state) {
  return STATE_NAMES[state];
}

json_t *bug_store(const Bug *bug) {
  json_t *object = failure_json(bug_failure(bug));
  json_object_set_new(object, "state", json_string(STATE_NAMES[bug->state]));
  json_object_set_new(object, "first_seen", json_of_text(bug->first_seen));
  json_object_set_new(object, "note", json_of_text(bug->note));
  if (bug->reason)
    json_object_set_new(object, "reason", json_of_text(bug->reason));
  if (bug->closed_on)
    json_object_set_new(object, "closed_on", json_of_text(bug->closed_on));
  if (bug->became)
    json_object_set_new(object, "became", failure_json(bug->became));
  json_t *merged = json_array();
  for (size_t i = 1; i < bug->failures->len; i++)
    json_array_append_new(merged, failure_json(bug->failures->pdata[i]));
  json_object_set_new(object, "merged", merged);
  json_object_set_new(object, "witnesses", witnesses_store(bug->witnesses));
  return object;
}

static bool add_failure(const char *name, json_t *object, Bug *bug, GError **error) {
  Failure *failure = failure_parse(name, object, error);
  if (failure)
    g_ptr_array_add(bug->failures, failure);
  return failure != NULL;
}

Bug *bug_parse(const char *name, json_t *object, GError **error) {
  g_autoptr(Bug) bug = bug_new();
  if (!add_failure(name, object, bug, error))
    return NULL;
  const json_t *merged = json_object_get(object, "merged");
  for (size_t i = 0; i < json_array_size(merged); i++)
    if (!add_failure(name, json_array_get(merged, i), bug, error))
      return NULL;
  const json_t *witnesses = json_object_get(object, "witnesses");
  for (size_t i = 0; i < json_array_size(witnesses); i++) {
    Witness *witness = witness_parse(name, json_array_get(witnesses, i), error);
    if (!witness)
      return NULL;
    g_ptr_array_add(bug->witnesses, witness);
  }
  json_t *became = json_object_get(object, "became");
  if (became && !(bug->became = failure_parse(name, became, error)))
    return NULL;
  for (BugState state = BUG_NEW; state <= BUG_CHANGED; state++)
    if (g_strcmp0(stored_text(object, "state"), STATE_NAMES[state]) == 0)
      bug->state = state;
  bug->first_seen = g_strdup(stored_text(object, "first_seen"));
  bug->note = g_strdup(stored_text(object, "note"));
  bug->closed_on = g_strdup(stored_text(object, "closed_on"));
  return g_steal_pointer(&bug);
}
