#pragma once

#include "pipeline/probe.h"

// A shell line that has llvm-reduce keep the probe's failure in the IR file `path`.
char *advice_llvm_reduce(const Probe *probe, const LlcCommand *command, const char *path);
