// Several reductions, each under its own command, that count as one.
#pragma once

#include "pipeline/probe.h"

typedef struct Stages Stages;

// Borrows the probe, whose runs and time count too.
Stages *stages_new(const Probe *probe);
void stages_free(Stages *stages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stages, stages_free)

// Reduces `mir` under `command`. Returns false if the result so far stays as it was, or the stage
// ended early; `error` is set only if the whole reduction must end.
bool stages_reduce(Stages *stages, const LlcCommand *command, GBytes *mir, GError **error);

// The result so far, which `stages` keeps.
GBytes *stages_text(const Stages *stages);
// Hands the result over; NULL if no stage could start.
Reproducer *stages_finish(Stages *stages);
