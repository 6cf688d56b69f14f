// Where the libraries to preload are, for a program in the build tree, an installed one, or a user
// of the library.
#pragma once

#include <glib.h>

typedef enum { PRELOAD_SHIM, PRELOAD_GUARD, PRELOADS } Preload;

// A path for LD_PRELOAD, which holds for as long as this process lives. Fails with ERROR_SYSTEM.
char *preload_path(Preload library, GError **error);
