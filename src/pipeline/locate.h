// Finds the fewest passes that show the failure, and the MIR to run them on.
#pragma once

#include "pipeline/probe.h"

// Changes the selection of `command` and returns the MIR that it now fails on. For MIR that cannot
// be improved on, that is the input again. For IR whose failure cannot be had from MIR, returns
// NULL and sets `why_not` to a sentence.
GBytes *locate_failure(Probe *probe, LlcCommand *command, Module module, char **why_not);
