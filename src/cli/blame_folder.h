// Where blame's answer goes: to standard output, and to a folder with the code and a report.
#pragma once

#include "base/owned.h"
#include "stages/blame/blame.h"

// Fails if a file of the user's in `folder` has one of our names. `input` counts as such a file.
bool blame_folder_check(const char *folder, const char *input, GError **error);
// The first of "blame", "blame-2"... that passes that check and that no other run has.
Claim *blame_folder_claim(const char *input);

bool blame_deliver(Runner *runner, const Blame *blame, const char *folder, GError **error);
