// The other failures that candidates show during one reduction.
#pragma once

#include "triage/triage.h"

// Notes a candidate's failure among the finds of `attempt`, with the command that it ran under.
void find_add(Attempt *attempt, const char *target, const Command *command, GBytes *candidate,
              const Response *response);

// Runs each find of `attempt`, which is a reduction of `input`, again and cold. Stores the files of
// those that fail as they did, and drops the others.
bool finds_confirm(const Triage *triage, const Input *input, Attempt *attempt, GError **error);

// The file of `find`, which was met while reducing `input`, under a RUN line with its command.
GBytes *find_with_run_line(const Triage *triage, const Input *input, const Find *find,
                           GError **error);
