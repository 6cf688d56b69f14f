#include "exec/linux/shim_path.h"

#include <fcntl.h>
#include <glib.h>

// The build gives the folders that hold the shim, for programs that link the library.
#ifndef SHIM_FOLDERS
#define SHIM_FOLDERS "."
#endif

int shim_open(void) {
  static const char *const folders[] = {".", "../lib/mir-reduce", SHIM_FOLDERS};
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *home = g_path_get_dirname(program ? program : "/");
  for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autofree char *folder = g_canonicalize_filename(folders[i], home);
    g_autofree char *path = g_build_filename(folder, "mir-reduce-shim.so", NULL);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0)
      return descriptor;
  }
  return -1;
}
