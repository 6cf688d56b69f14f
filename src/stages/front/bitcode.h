// Bitcode becomes text through llc, which prints its module if it is stopped before its first pass.
#pragma once

#include "llc/runner.h"

// Stopped before this pass, a back end prints its module as the IR of a MIR document.
#define FIRST_CODE_GENERATION_PASS "pre-isel-intrinsic-lowering"

// With its `uselistorder` directives, which takes llc 22 or an opt. NULL, with no error set,
// if this program cannot read it.
GBytes *bitcode_as_text(Runner *runner, const Command *llc, GBytes *bitcode, GError **error);
