#include "exec/scratch.h"

#include "base/error.h"
#include "exec/guard/protocol.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define RANDOM_PART "XXXXXX"

// A folder is locked for as long as its process lives. One without a lock has been left behind.
struct Scratch {
  char *path;
  int lock;
};

// Follows no link, and opens folders that a test has left without permissions.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the folders, and bounded by open descriptors
static void empty_folder(int parent, const char *name) {
  struct stat status;
  if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(status.st_mode))
    return;
  if ((status.st_mode & ALLPERMS) != S_IRWXU)
    fchmodat(parent, name, S_IRWXU, 0);
  int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
  if (!folder)
    return;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    const char *inner = entry->d_name;
    if (g_str_equal(inner, ".") || g_str_equal(inner, "..") || unlinkat(descriptor, inner, 0) == 0)
      continue;
    empty_folder(descriptor, inner);
    unlinkat(descriptor, inner, AT_REMOVEDIR);
  }
  closedir(folder);
}

// A test may have put a link in its place.
static void remove_folder(const char *path) {
  empty_folder(AT_FDCWD, path);
  remove(path);
}

// False if another process has the folder, or has just removed it.
static bool lock_folder(Scratch *scratch) {
  struct stat status;
  scratch->lock = open(scratch->path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  return flock(scratch->lock, LOCK_EX | LOCK_NB) == 0 && lstat(scratch->path, &status) == 0 &&
         status.st_uid == geteuid();
}

void scratch_sweep(void) {
  const char *parent = g_get_tmp_dir();
  g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    if (!g_pattern_match_simple(SCRATCH_PREFIX "??????", name))
      continue;
    g_autofree char *path = g_build_filename(parent, name, NULL);
    Scratch old = {.path = path};
    if (lock_folder(&old))
      remove_folder(path);
    close(old.lock);
  }
}

Scratch *scratch_new(GError **error) {
  static atomic_flag swept = ATOMIC_FLAG_INIT;
  if (!atomic_flag_test_and_set(&swept))
    scratch_sweep();
  g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
  for (;;) {
    g_autofree char *path = g_build_filename(parent, SCRATCH_PREFIX RANDOM_PART, NULL);
    if (!g_mkdtemp(path)) {
      fail(error, ERROR_SYSTEM, "cannot make a folder in %s: %s", parent, g_strerror(errno));
      return NULL;
    }
    Scratch scratch = {.path = path};
    // Until it is locked, another run may take it for one that was left behind. Where there are no
    // locks, as on NFS, no run does.
    if (lock_folder(&scratch) || (errno != EWOULDBLOCK && access(path, F_OK) == 0)) {
      scratch.path = g_steal_pointer(&path);
      return g_memdup2(&scratch, sizeof scratch);
    }
    close(scratch.lock);
  }
}

void scratch_empty(const Scratch *scratch) {
  empty_folder(AT_FDCWD, scratch->path);
}

void scratch_free(Scratch *scratch) {
  if (!scratch)
    return;
  remove_folder(scratch->path);
  close(scratch->lock);
  g_free(scratch->path);
  g_free(scratch);
}

char *scratch_path(const Scratch *scratch, const char *name) {
  return g_build_filename(scratch->path, name, NULL);
}

GStrv scratch_folders_in(const Scratch *scratch, const char *const *words) {
  size_t length = strlen(scratch->path);
  g_autofree char *start = g_strndup(scratch->path, length - strlen(RANDOM_PART));
  g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
  g_strv_builder_add(folders, scratch->path);
  for (; *words; words++) {
    g_autofree char *folder = g_strndup(strstr(*words, start), length);
    if (folder)
      g_strv_builder_add(folders, folder);
  }
  return g_strv_builder_end(folders);
}

// g_file_set_contents() would first reserve blocks on the disk, which costs more than the rest.
char *scratch_write(const Scratch *scratch, const char *name, GBytes *content, GError **error) {
  g_autofree char *path = scratch_path(scratch, name);
  size_t size = 0;
  const char *data = g_bytes_get_data(content, &size);
  FILE *file = fopen(path, "we");
  bool written = file && (size == 0 || fwrite(data, size, 1, file) == 1);
  if (file && fclose(file) == 0 && written)
    return g_steal_pointer(&path);
  fail(error, ERROR_SYSTEM, "cannot write %s: %s", path, g_strerror(errno));
  return NULL;
}
