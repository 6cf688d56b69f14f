// Moves the choice of target from the IR module to the command, and then drops what is not needed.
#pragma once

#include "pipeline/probe.h"

// Adds -mtriple, -mcpu and -mattr as the module has them, so that the module can go.
void target_flags_lift(Probe *probe, LlcCommand *command, Module module);

// Drops each flag and -mattr feature that the failure does not need. -mtriple always stays.
void target_flags_narrow(Probe *probe, LlcCommand *command, Module module);
