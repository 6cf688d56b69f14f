#include "exec/linux/companions.h"

#include "base/error.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

// The build gives their folder, for programs that link the library.
#ifndef COMPANION_FOLDER
#define COMPANION_FOLDER "."
#endif

static int open_companion(const char *name) {
  static const char *const folders[] = {".", "../lib/mir-reduce", COMPANION_FOLDER};
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *home = g_path_get_dirname(program ? program : "/");
  int descriptor = -1;
  for (size_t i = 0; i < G_N_ELEMENTS(folders) && descriptor < 0; i++) {
    g_autofree char *folder = g_canonicalize_filename(folders[i], home);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    descriptor = open(path, O_RDONLY | O_CLOEXEC);
  }
  return descriptor;
}

// LD_PRELOAD cannot name a path with a space or a colon, so this names a descriptor of ours.
char *companion_path(Companion companion, GError **error) {
  static const char *const names[COMPANIONS] = {"mir-reduce-shim.so", "mir-reduce-guard.so",
                                                "mir-reduce-client"};
  static atomic_int descriptors[COMPANIONS] = {-1, -1, -1};
  if (descriptors[companion] < 0)
    descriptors[companion] = open_companion(names[companion]);
  if (descriptors[companion] < 0) {
    fail(error, ERROR_SYSTEM, "%s was not found; it belongs in ../lib/mir-reduce",
         names[companion]);
    return NULL;
  }
  return g_strdup_printf("/proc/%d/fd/%d", getpid(), descriptors[companion]);
}
