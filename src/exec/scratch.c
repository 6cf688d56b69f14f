#include "exec/scratch.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct Scratch {
  char *path;
};

Scratch *scratch_new(GError **error) {
  g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
  g_autofree char *path = g_build_filename(parent, "mir-reduce-XXXXXX", NULL);
  if (!g_mkdtemp(path)) {
    fail(error, ERROR_SYSTEM, "cannot make a folder in %s: %s", parent, g_strerror(errno));
    return NULL;
  }
  Scratch *scratch = g_new(Scratch, 1);
  scratch->path = g_steal_pointer(&path);
  return scratch;
}

// NOLINTBEGIN(misc-no-recursion): as deep as the folders, and bounded by open descriptors
static bool remove_tree(int parent, const char *name);

// Follows no link, and opens folders that a test has left without permissions.
static bool empty_folder(int parent, const char *name) {
  struct stat status;
  if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(status.st_mode))
    return false;
  if ((status.st_mode & ALLPERMS) != S_IRWXU)
    fchmodat(parent, name, S_IRWXU, 0);
  int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
  if (!folder)
    return false;
  bool empty = true;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
      empty &= remove_tree(descriptor, entry->d_name);
  closedir(folder);
  return empty && status.st_uid == geteuid();
}

static bool remove_tree(int parent, const char *name) {
  if (unlinkat(parent, name, 0) == 0)
    return true;
  empty_folder(parent, name);
  return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}
// NOLINTEND(misc-no-recursion)

bool scratch_empty(const Scratch *scratch) {
  return empty_folder(AT_FDCWD, scratch->path);
}

void scratch_free(Scratch *scratch) {
  if (!scratch)
    return;
  remove_tree(AT_FDCWD, scratch->path);
  g_free(scratch->path);
  g_free(scratch);
}

char *scratch_path(const Scratch *scratch, const char *name) {
  return g_build_filename(scratch->path, name, NULL);
}

char *scratch_write(const Scratch *scratch, const char *name, GBytes *content, GError **error) {
  g_autofree char *path = scratch_path(scratch, name);
  g_autoptr(GError) cause = NULL;
  size_t size = 0;
  const char *data = g_bytes_get_data(content, &size);
  unlink(path); // GLib 2.74 writes over an old file without truncating it
  if (g_file_set_contents_full(path, data ? data : "", (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                               &cause))
    return g_steal_pointer(&path);
  fail(error, ERROR_SYSTEM, "%s", cause->message);
  return NULL;
}
