// The parts of the page that compare with the earlier summary.
#pragma once

#include "triage/summary.h"

// The cells of a bug's state and of the day when it was first seen.
void page_add_state_cells(GString *page, const Bug *bug);
// The cells of a failure's pass and message. `command` and `note` may be NULL.
void page_add_failure_cells(GString *page, const Failure *failure, GStrv command, const char *note);

// The bugs that are in no bucket, and the inputs that changed their outcome.
void page_add_history(GString *page, const Summary *summary);
