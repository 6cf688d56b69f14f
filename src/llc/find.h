// Looking for an llc or an opt that the user did not name. Each result is the caller's to free.
#pragma once

#include <glib.h>

// `chosen` if it is not NULL, else $LLC; NULL if neither names one.
const char *llc_chosen(const char *chosen);

// The names on the PATH of `tool`, which is "llc" or "opt": the plain one first, then the newest.
GStrv tool_installed(const char *tool);
// The `tool` of the same installation as another of LLVM's programs; NULL if there is none.
char *tool_beside(const char *tool, const char *program);
