#include "triage/bug.h"

static const char *const STATE_NAMES[BUG_STATE_COUNT] = {
    [BUG_NEW] = "new",     [BUG_BACK] = "back",
    [BUG_OPEN] = "open",   [BUG_UNCHECKED] = "unchecked",
    [BUG_FIXED] = "fixed", [BUG_CHANGED] = "changed"};

Bug *bug_new(const Failure *failure) {
  Bug *bug = g_new(Bug, 1);
  *bug = (Bug){g_ptr_array_new(), witnesses_new(), g_ptr_array_new(), .state = BUG_OPEN};
  g_ptr_array_add(bug->failures, (void *)failure);
  return bug;
}

void bug_free(Bug *bug) {
  g_ptr_array_unref(bug->failures);
  g_ptr_array_unref(bug->witnesses);
  g_ptr_array_unref(bug->earlier);
  g_free(bug->first_seen);
  g_free(bug->note);
  g_free(bug->reason);
  g_free(bug->closed_on);
  g_free(bug);
}

const char *bug_state_name(BugState state) {
  return STATE_NAMES[state];
}

json_t *bug_store(const Bug *bug) {
  json_t *merged = json_array();
  for (size_t i = 1; i < bug->failures->len; i++)
    json_array_append_new(merged, failure_store(bug->failures->pdata[i]));
  json_t *witnesses = json_array();
  for (size_t i = 0; i < bug->witnesses->len; i++)
    json_array_append_new(witnesses, witness_store(bug->witnesses->pdata[i]));
  json_t *object = failure_store(bug_failure(bug));
  json_object_update_new(
      object,
      json_pack("{ss ss? ss? so* ss* so* so so}", "state", STATE_NAMES[bug->state], "first_seen",
                bug->first_seen, "note", bug->note, "reason",
                bug->reason ? json_of_text(bug->reason) : NULL, "closed_on", bug->closed_on,
                "became", failure_store(bug->became), "merged", merged, "witnesses", witnesses));
  return object;
}

Bug *bug_parse(const char *name, json_t *object, GError **error) {
  const Failure *failure = failure_parse(name, object, error);
  if (!failure)
    return NULL;
  g_autoptr(Bug) bug = bug_new(failure);
  const json_t *merged = json_object_get(object, "merged");
  for (size_t i = 0; i < json_array_size(merged); i++) {
    if (!(failure = failure_parse(name, json_array_get(merged, i), error)))
      return NULL;
    g_ptr_array_add(bug->failures, (void *)failure);
  }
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
