// What goes wrong in a reduced program, in words. Its `main` makes one call, and compares each
// value that comes of it with a constant.
#pragma once

#include "oracle/behaviour.h"

// Some lines of text, which the caller frees:
//
//     call:  i64 @f(i64 1, i64 37)
//     right: %got is 2
//     wrong: %got is 0
//
// `command`, an llc or an opt, compiles `ir` wrongly. The checker runs programs itself. Sets
// `*is_only_undefined` if an opt leaves no wrong value, but undefined behaviour.
char *describe_symptom(Checker *checker, const Command *command, GBytes *ir,
                       bool *is_only_undefined);
