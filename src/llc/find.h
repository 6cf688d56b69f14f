// Looking for an llc that the user did not name. Each result is the caller's to free.
#pragma once

#include <glib.h>

// `chosen` if it is not NULL, else $LLC; NULL if neither names one.
const char *llc_chosen(const char *chosen);

// The names of those on the PATH: plain "llc" first, and then the newest.
GStrv llc_installed(void);

// The llc of the same installation as another of LLVM's programs; NULL if there is none.
char *llc_beside(const char *program);
