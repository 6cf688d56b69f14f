// The words of `clang -cc1`, which hold everything that the driver decided.
#pragma once

#include "pipeline/probe.h"

bool is_clang_name(const char *program);

// From the probe's command and source file, or from the crash script that is its input. The source
// file is the last word. NULL, with the probe's error set, on failure.
GStrv cc1_find(Probe *probe);

// `cc1` writing to `output` and to no other file; with `emit_ir`, the optimised IR.
GStrv cc1_redirect(const char *const *cc1, const char *output, bool emit_ir);

// Adds the flags with which llc makes the same code as `cc1`.
void cc1_to_llc_flags(const char *const *cc1, GPtrArray *flags);
