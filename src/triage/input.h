// One input: its bytes, its command and its stored result.
#pragma once

#include "triage/triage.h"

// Reads the file. If it has changed since it was last read, its result becomes pending again.
GBytes *input_read(const Triage *triage, Input *input, GError **error);

// The command of the triage, or the one that the RUN line in `content` gives.
GStrv input_command(const Triage *triage, const Input *input, GBytes *content, GError **error);

// Takes up the stored result, if there is one that still holds. Does nothing the second time.
bool input_load(Triage *triage, Input *input, GError **error);

// Stores `input->result`.
bool input_save(Triage *triage, Input *input, GError **error);
// Stores a result that has a `reason`.
bool input_set_aside(Triage *triage, Input *input, ResultStatus status, const char *reason,
                     GError **error);
