// One input: its bytes, its command, its stored result and its stored reduction.
#pragma once

#include "triage/triage.h"

// The caller frees both. The label is for messages.
char *input_path(const Triage *triage, const Input *input);
char *input_label(const Input *input);

// Reads the file. If it has changed since it was last read, its result becomes pending again.
GBytes *input_read(const Triage *triage, Input *input, GError **error);

// That of a witness, that of the triage, or the one that the RUN line in `content` gives. For a
// crash script, its compiler.
GStrv input_command(const Triage *triage, const Input *input, GBytes *content, GError **error);

// A failing input as it is, with its command. For a crash script, that is its source.
Witness *input_as_witness(const Triage *triage, const Input *input, GError **error);

// Takes up the stored result, if there is one that still holds. Does nothing the second time.
bool input_load(const Triage *triage, Input *input, GError **error);

// Stores `input->result`.
bool input_save(const Triage *triage, const Input *input, GError **error);
// Stores a result that is no failure. `reason` may be NULL.
bool input_set_aside(const Triage *triage, Input *input, ResultStatus status, const char *reason,
                     GError **error);

// Takes up the stored reduction, if there is one that need not be done again.
bool input_load_attempt(const Triage *triage, Input *input, GError **error);
bool input_is_reduced(const Input *input);
// The path of the file `name` among those of the input's reduction. The caller frees it.
char *input_attempt_path(const Triage *triage, const Input *input, const char *name);
