#include "exec/linux/shim_path.h"

#include "base/error.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

// The build gives the folders that hold the libraries, for programs that link ours.
#ifndef SHIM_FOLDERS
#define SHIM_FOLDERS "."
#endif

static int open_library(const char *name) {
  static const char *const folders[] = {".", "../lib/mir-reduce", SHIM_FOLDERS};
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

// LD_PRELOAD cannot name a path with a space or a colon, so it names a descriptor of ours.
char *preload_path(Preload library, GError **error) {
  static const char *const names[PRELOADS] = {"mir-reduce-shim.so", "mir-reduce-guard.so"};
  static atomic_int descriptors[PRELOADS] = {-1, -1};
  if (descriptors[library] < 0 && (descriptors[library] = open_library(names[library])) < 0) {
    fail(error, ERROR_SYSTEM, "%s was not found; it belongs in ../lib/mir-reduce", names[library]);
    return NULL;
  }
  return g_strdup_printf("/proc/%d/fd/%d", getpid(), descriptors[library]);
}
