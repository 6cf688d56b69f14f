// At some points llc prints MIR that it cannot read back, or cannot assemble.
#pragma once

#include "stages/work.h"

// A point of llc's pipeline.
typedef struct {
  const char *side; // "before" or "after"
  const char *point;
} Place;

// Has the command start there.
void start_at(Command *command, Place place);

// The MIR at that place, just as llc prints it; NULL if it prints none. `suffix` is that of `text`.
GBytes *mir_at(Runner *runner, const Command *command, Place place, GBytes *text,
               const char *suffix, GError **error);

// Runs `printer`, which stops early, and mends its MIR as far as the commands need to read it. NULL
// if nothing was printed. If the MIR stays unreadable, sets `*complaint`, which the caller frees.
// `error` is set only as runner_wait() sets it.
GBytes *print_mir(Runner *runner, const Command *printer, const Commands *readers, Sample sample,
                  char **complaint, GError **error);
// The mending alone, of MIR that llc has printed for `input`. Takes over `mir`, which may be NULL.
GBytes *mend_mir(Runner *runner, const Commands *readers, GBytes *mir, GBytes *input,
                 char **complaint);
