// The two searches for commands that do what the compiler did. Each fills in the translation, or
// sets the compilation's error.
#pragma once

#include "stages/front/compiler.h"

// For a compile that fails: the half that fails in the same way.
void find_failing_half(Compilation *compilation, Translation *translation);
// For one that succeeds: the halves that are wanted, which must make the compiler's own code.
void find_same_code(Compilation *compilation, Translation *translation);
