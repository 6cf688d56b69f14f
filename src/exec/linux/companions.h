// The files that are installed with the program and run inside a test. They are found from the
// build tree, from an installed program, and from a user of the library.
#pragma once

#include <glib.h>

typedef enum { COMPANION_SHIM, COMPANION_GUARD, COMPANION_CLIENT, COMPANIONS } Companion;

// A path that holds for as long as this process lives. Fails with ERROR_SYSTEM.
char *companion_path(Companion companion, GError **error);
