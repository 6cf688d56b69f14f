#include "triage/notes.h"

static bool entry_has_id(const BucketEntry *entry, const char *id) {
  for (size_t i = 0; i < entry->bucket->earlier->len; i++)
    if (bug_has_id(entry->bucket->earlier->pdata[i], id))
      return true;
  return bug_has_id(entry->bug, id);
}

static GPtrArray *bugs_with_id(const Summary *summary, const char *id) {
  GPtrArray *found = g_ptr_array_new();
  for (size_t i = 0; i < summary->entries->len; i++) {
    const BucketEntry *entry = &g_array_index(summary->entries, BucketEntry, i);
    if (entry_has_id(entry, id))
      g_ptr_array_add(found, entry->bug);
  }
  const GPtrArray *lists[] = {summary->unchecked, summary->closed};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (size_t j = 0; j < lists[i]->len; j++)
      if (bug_has_id(lists[i]->pdata[j], id))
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
