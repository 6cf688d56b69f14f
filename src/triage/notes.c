#include "triage/notes.h"

static bool has_id(const Bug *bug, const char *id) {
  for (size_t i = 0; i < bug->failures->len; i++)
    if (g_str_equal(((const Failure *)bug->failures->pdata[i])->id.text, id))
      return true;
  return false;
}

static GPtrArray *bugs_with_id(const Summary *summary, const char *id) {
  GPtrArray *found = g_ptr_array_new();
  for (size_t i = 0; i < summary->buckets->len; i++) {
    Bug *bug = ((Bucket *)summary->buckets->pdata[i])->bug;
    bool had_id = false;
    for (size_t j = 0; j < bug->earlier->len; j++)
      had_id |= has_id(bug->earlier->pdata[j], id);
    if (had_id || has_id(bug, id))
      g_ptr_array_add(found, bug);
  }
  const GPtrArray *lists[] = {summary->unchecked, summary->closed};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (size_t j = 0; j < lists[i]->len; j++)
      if (has_id(lists[i]->pdata[j], id))
        g_ptr_array_add(found, lists[i]->pdata[j]);
  return found;
}

bool summary_set_note(Summary *summary, const char *id, const char *note) {
  g_autoptr(GPtrArray) bugs = bugs_with_id(summary, id);
  for (size_t i = 0; i < bugs->len; i++) {
    Bug *bug = bugs->pdata[i];
    g_free(bug->note);
    bug->note = *note ? g_utf8_make_valid(note, -1) : NULL;
  }
  return bugs->len > 0;
}

void summary_keep_notes(Summary *summary, const Known *replaced) {
  for (size_t i = 0; i < replaced->bugs->len; i++) {
    const Bug *noted = replaced->bugs->pdata[i];
    g_autoptr(GPtrArray) bugs = bugs_with_id(summary, bug_failure(noted)->id.text);
    for (size_t j = 0; j < bugs->len; j++) {
      Bug *bug = bugs->pdata[j];
      if (!bug->note)
        bug->note = g_strdup(noted->note);
    }
  }
}
