// What links and runs the object files of one processor.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  GStrv linker;   // the first words of its command
  GStrv emulator; // the words before the program; NULL on the host
  char *packages; // those of Debian that have the target's C library
} Toolchain;

// Goes by the header of `object`. Fails with ERROR_USAGE, and says what to install.
bool toolchain_find(Toolchain *toolchain, GBytes *object, GError **error);
void toolchain_clear(Toolchain *toolchain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Toolchain, toolchain_clear)
