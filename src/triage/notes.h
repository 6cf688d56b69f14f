// What the user has to say of a bug, such as the URL of its issue.
#pragma once

#include "triage/summary.h"

// Gives the note to each bug that has this id, or had it in the earlier summary. An empty note
// removes it. False if there is no such bug.
bool summary_set_note(Summary *summary, const char *id, const char *note);

// Takes over the notes of the summary that this one replaces, for the bugs that have none.
void summary_keep_notes(Summary *summary, const Known *replaced);
