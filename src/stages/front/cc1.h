// The words of `clang -cc1`, which hold everything that the driver decided. The caller frees what
// is returned, unless it is const.
#pragma once

#include "stages/front/compiler.h"

// The word after the last `flag`; NULL if there is none.
const char *cc1_value(const char *const *cc1, const char *flag);
// Whether it compiles one module of a distributed ThinLTO build.
bool cc1_has_thin_index(const char *const *cc1);

// `cc1` writing to `output`, with `action` in place of the words that say what to write.
GStrv cc1_redirect(const char *const *cc1, const char *output, const char *const *action);

// Adds the flags with which opt and llc do what `cc1` does.
void cc1_add_flags(const char *const *cc1, Compilation *compilation);
// The value of -passes that stands for its pipeline, such as "default<O2>,asan".
char *cc1_usual_pipeline(const char *const *cc1);

// The compilation's clang as a command that takes `ir`, and runs one half on it. It writes nothing,
// or with `prints` its output to stdout.
Command *cc1_on_ir(const Compilation *compilation, HalfKind half, GBytes *ir, bool prints);
