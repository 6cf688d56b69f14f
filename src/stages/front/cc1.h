// The words of `clang -cc1`, which hold everything that the driver decided.
#pragma once

#include "stages/front/compiler.h"

// `cc1` writing to `output`; with `emit_ir`, the optimised IR.
GStrv cc1_redirect(const char *const *cc1, const char *output, bool emit_ir);

// Adds the flags with which llc makes the same code as `cc1`.
void cc1_to_llc_flags(const char *const *cc1, Compilation *compilation);
