#include "triage/walk.h"

#include "base/error.h"

#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

static int compare_names(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_same_folder(const FTSENT *folder, const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && status.st_dev == folder->fts_statp->st_dev &&
         status.st_ino == folder->fts_statp->st_ino;
}

GPtrArray *walk_folder(const char *folder, const char *output, GError **error) {
  // With the slash, a file is refused and every path starts with exactly `root`.
  g_autofree char *root = g_build_filename(folder, "/", NULL);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(FTS) tree = fts_open((char *[]){root, NULL}, FTS_LOGICAL, compare_names);
  int problem = tree ? 0 : errno;
  for (FTSENT *entry; !problem && (entry = fts_read(tree));) {
    if (entry->fts_level == FTS_ROOTLEVEL) {
      if (entry->fts_info == FTS_D && is_same_folder(entry, output)) {
        fail(error, ERROR_USAGE, "the results need a folder of their own, not %s itself", folder);
        return NULL;
      }
      problem = entry->fts_errno;
    } else if (entry->fts_info == FTS_D) {
      if (entry->fts_name[0] == '.' || is_same_folder(entry, output))
        fts_set(tree, entry, FTS_SKIP);
    } else if (entry->fts_info != FTS_DP && entry->fts_info != FTS_DC) {
      g_ptr_array_add(names, g_strdup(entry->fts_path + strlen(root)));
    }
  }
  if (problem) {
    fail(error, ERROR_INPUT, "cannot list %s: %s", folder, g_strerror(problem));
    return NULL;
  }
  return g_steal_pointer(&names);
}
