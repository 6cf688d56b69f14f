// What the words of an llc command mean.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Whether a program's name says that it is an llc: "llc", "/opt/bin/llc-22", "rocm-llc".
bool is_llc_name(const char *program);

// The flags of `command` that can bear on how llc reads a file: all but the program itself, "@@",
// and the flags that choose the passes, the output or what is printed. The caller frees them.
GStrv llc_target_flags(const char *const *command);
