// From a clang that fails to an llc that fails in the same way.
#pragma once

#include "pipeline/probe.h"

// Whether the input is a crash script, or the command is clang.
bool starts_from_clang(const ReduceConfig *config);

// Sets `ir` to the optimised IR, has the probe learn how llc fails on it, and returns that llc's
// command. NULL, with the probe's error set, if clang does not fail or llc fails otherwise.
LlcCommand *clang_to_llc(Probe *probe, GBytes **ir);
