#include "base/files.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 16, MAX_LINKS = 40 };

static bool is_standard(const char *path) {
  return g_str_equal(path, "-");
}

static bool same_inode(const struct stat *first, const struct stat *second) {
  return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

// The descriptor of ours that `path` stands for, or -1.
static int own_descriptor(const char *path) {
  if (is_standard(path))
    return STDOUT_FILENO;
  struct stat named;
  struct stat own;
  if (stat(path, &named) == 0)
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
      if (fstat(descriptor, &own) == 0 && same_inode(&named, &own))
        return descriptor;
  return -1;
}

// Unlike realpath(), also follows a link to a file that does not exist yet.
static char *follow_links(const char *path) {
  char *current = g_strdup(path);
  for (int links = 0; links < MAX_LINKS; links++) {
    g_autofree char *target = g_file_read_link(current, NULL);
    if (!target)
      return current;
    g_autofree char *folder = g_path_get_dirname(current);
    g_free(current);
    current = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
  }
  return current;
}

// These two return 0 or an errno.
static int read_all(int descriptor, size_t limit, GString *content) {
  struct stat status;
  if (fstat(descriptor, &status) == 0 && (size_t)status.st_size > limit)
    return EFBIG;
  char chunk[CHUNK_SIZE];
  for (;;) {
    ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk));
    if (count <= 0)
      return count < 0 ? errno : 0;
    if (content->len + (size_t)count > limit)
      return EFBIG;
    g_string_append_len(content, chunk, count);
  }
}

static int write_all(int descriptor, GBytes *content) {
  size_t size = 0;
  const char *data = g_bytes_get_data(content, &size);
  for (size_t done = 0; done < size;) {
    ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, data + done, size - done));
    if (count < 0)
      return errno;
    done += (size_t)count;
  }
  return 0;
}

const char *file_label(const char *path) {
  return is_standard(path) ? "<stdin>" : path;
}

GBytes *file_read(const char *path, size_t limit, GError **error) {
  g_autoptr(GString) content = g_string_new(NULL);
  int descriptor = is_standard(path) ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  int cause = descriptor < 0 ? errno : read_all(descriptor, limit, content);
  if (descriptor >= 0)
    close(descriptor);
  if (cause == 0)
    return g_string_free_to_bytes(g_steal_pointer(&content));

  const char *name = file_label(path);
  g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
  if (cause == EFBIG)
    fail(error, ERROR_INPUT, "%s is larger than the limit of %s%s", name, size,
         limit < MAX_INPUT_BYTES ? ", and would not fit in memory" : "");
  else
    fail(error, ERROR_INPUT, "cannot read %s: %s", name, g_strerror(cause));
  return NULL;
}

static int write_and_close(int descriptor, GBytes *content) {
  int cause = write_all(descriptor, content);
  return close(descriptor) < 0 && cause == 0 ? errno : cause;
}

static int append_to_stream(const char *path, GBytes *content) {
  int descriptor = own_descriptor(path);
  if (descriptor >= 0)
    return write_all(descriptor, content);
  descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
  return descriptor < 0 ? errno : write_and_close(descriptor, content);
}

// The name is not made from the target's, which may already be as long as a name can be.
static int create_beside(const char *target, char **temporary) {
  g_autofree char *folder = g_path_get_dirname(target);
  *temporary = g_build_filename(folder, ".mir-reduce-XXXXXX", NULL);
  return g_mkstemp_full(*temporary, O_WRONLY | O_CLOEXEC, DEFFILEMODE);
}

// g_file_set_contents_full() is only atomic together with an fsync, which costs more than a test.
static int replace_regular(const char *path, GBytes *content) {
  g_autofree char *target = follow_links(path);
  g_autofree char *temporary = NULL;
  int descriptor = create_beside(target, &temporary);
  if (descriptor < 0)
    return errno;
  struct stat old;
  if (stat(target, &old) == 0) {
    fchmod(descriptor, old.st_mode & ACCESSPERMS);
    (void)!fchown(descriptor, old.st_uid, old.st_gid); // only root may give a file away
  }
  int cause = write_and_close(descriptor, content);
  if (cause == 0 && rename(temporary, target) < 0)
    cause = errno;
  if (cause != 0)
    unlink(temporary);
  return cause;
}

bool file_replace(const char *path, GBytes *content, GError **error) {
  int cause =
      file_is_stream(path) ? append_to_stream(path, content) : replace_regular(path, content);
  return cause == 0 || fail(error, ERROR_SYSTEM, "cannot write %s: %s",
                            is_standard(path) ? "standard output" : path, g_strerror(cause));
}

bool file_replace_text(const char *path, const char *text, GError **error) {
  g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
  return file_replace(path, content, error);
}

bool file_is_stream(const char *path) {
  struct stat status;
  return own_descriptor(path) >= 0 ||
         (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static int why_unwritable(const char *path) {
  if (own_descriptor(path) >= 0)
    return 0;
  if (g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, "/"))
    return EISDIR;
  if (access(path, W_OK) < 0 && (errno != ENOENT || !*path))
    return errno;
  if (file_is_stream(path))
    return 0;
  g_autofree char *target = follow_links(path);
  g_autofree char *temporary = NULL;
  int descriptor = create_beside(target, &temporary);
  if (descriptor < 0)
    return errno;
  close(descriptor);
  unlink(temporary);
  return 0;
}

bool file_check_writable(const char *path, GError **error) {
  int cause = why_unwritable(path);
  return cause == 0 || fail(error, ERROR_USAGE, "cannot write %s: %s", path, g_strerror(cause));
}

static bool same_existing_file(const char *first, const char *second) {
  struct stat one;
  struct stat other;
  return stat(first, &one) == 0 && stat(second, &other) == 0 && same_inode(&one, &other);
}

bool file_is_same(const char *first, const char *second) {
  if (is_standard(first) || is_standard(second))
    return false;
  if (same_existing_file(first, second))
    return g_file_test(first, G_FILE_TEST_IS_REGULAR);
  g_autofree char *one = follow_links(first);
  g_autofree char *other = follow_links(second);
  g_autofree char *one_folder = g_path_get_dirname(one);
  g_autofree char *other_folder = g_path_get_dirname(other);
  return g_str_equal(basename(one), basename(other)) &&
         same_existing_file(one_folder, other_folder);
}
