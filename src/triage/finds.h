// The other failures that candidates show during one reduction. Each is a suspect until a cold run
// confirms it, and then a find.
#pragma once

#include "triage/triage.h"

typedef struct Suspects Suspects;

Suspects *suspects_new(void);
void suspects_free(Suspects *suspects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suspects, suspects_free)

// For Test.other_failure. Keeps the first candidate of each signature.
void suspects_add(const Signature *signature, GBytes *candidate, void *suspects);

// Runs each candidate again, cold, under `command`. Those that fail as they did become finds of
// `attempt`, which is a reduction of `input`, and are stored; the others remain.
bool suspects_confirm(Suspects *suspects, const Command *command, const Triage *triage,
                      const Input *input, Attempt *attempt, GError **error);

// Where the file of `find`, which was met while reducing `input`, is stored. The caller frees it.
char *find_path(const Triage *triage, const Input *input, const Find *find);
