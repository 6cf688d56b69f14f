// The machine passes that the user's own llc runs, in order.
#pragma once

#include "pipeline/probe.h"

typedef struct {
  const char *name;  // for -run-pass: "dead-mi-elimination"
  const char *point; // for -start-before, with its instance if not the first: "...,1"
  const char *title; // for people: "Remove dead machine instructions"
} ScheduledPass;

// Of ScheduledPass, with interned strings: the whole pipeline, whatever `command` selects. The
// first selects instructions, so no MIR exists before it. A pass without a name is left out, and
// thus counts as part of the one before.
GArray *schedule_list(Probe *probe, const LlcCommand *command);

// The index of the pass at which `command` starts; 0 if that is not a machine pass.
size_t schedule_start(const GArray *schedule, const LlcCommand *command);

// The index of the last pass to begin before the failure showed; 0 also if none had.
size_t schedule_failing(Probe *probe, const GArray *schedule, const LlcCommand *command,
                        Module module);
