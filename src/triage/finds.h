// The other failures that candidates show during one reduction.
#pragma once

#include "triage/triage.h"

typedef struct Sightings Sightings;

Sightings *sightings_new(void);
void sightings_free(Sightings *sightings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sightings, sightings_free)

// For OracleConfig.other_failure. Keeps the first candidate of each signature.
void sightings_add(const Signature *signature, GBytes *candidate, void *sightings);

// Runs each candidate again, cold, under `command`. Those that fail as they did become finds of
// `attempt`, which is a reduction of `input`, and are stored; the others remain.
bool sightings_confirm(Sightings *sightings, const char *const *command, const Triage *triage,
                       const Input *input, Attempt *attempt, GError **error);

// Where the file of `find`, which was met while reducing `input`, is stored. The caller frees it.
char *find_path(const Triage *triage, const Input *input, const Find *find);
