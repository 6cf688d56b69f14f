// Where blame's answer goes: to standard output, and to a folder with the code and a report.
#pragma once

#include "stages/blame/blame.h"

// `chosen`, or if that is NULL the first of "blame", "blame-2"... in which no file of the user's
// has one of our names. `input` counts as such a file. The caller frees the name.
char *blame_folder_choose(const char *chosen, const char *input, GError **error);

bool blame_deliver(Runner *runner, const Blame *blame, const char *folder, GError **error);
