// The other failures that candidates show during one reduction.
#pragma once

#include "triage/triage.h"

// Runs each find of the input's attempt again, cold. Stores the files of those that fail as they
// did, and drops the others.
bool finds_confirm(const Triage *triage, const Input *input, GError **error);

// Copies one of those files to find_name(), under a RUN line with its command.
bool find_publish(const Triage *triage, const Input *input, const Witness *find, GError **error);
// Relative to the output folder. The caller frees it.
char *find_name(const Witness *find);
