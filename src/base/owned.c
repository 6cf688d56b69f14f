#include "base/owned.h"

#include "base/files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define SIGNATURE " Written by mir-reduce ("

static char *mark_of(const char *text, size_t size) {
  return g_strdup_printf(SIGNATURE "%08x).\n", (unsigned)XXH3_64bits(text, size));
}

// How many bytes come before the mark; all, if there is none.
static size_t unmarked_size(GBytes *text) {
  size_t size = 0;
  const char *data = g_bytes_get_data(text, &size);
  const char *newline = size > 1 ? memrchr(data, '\n', size - 1) : NULL;
  size_t start = newline ? (size_t)(newline - data) + 1 : size;
  g_autofree char *mark = mark_of(data, start);
  // One character starts the comment.
  bool is_mark =
      size == start + 1 + strlen(mark) && memcmp(data + start + 1, mark, strlen(mark)) == 0;
  return is_mark ? start : size;
}

bool owned_is_marked(GBytes *text) {
  return unmarked_size(text) < g_bytes_get_size(text);
}

GBytes *owned_mark(GBytes *text, const char *comment) {
  GString *marked = g_string_new_len(g_bytes_get_data(text, NULL), (gssize)unmarked_size(text));
  if (marked->len == 0 || marked->str[marked->len - 1] != '\n')
    g_string_append_c(marked, '\n');
  g_autofree char *mark = mark_of(marked->str, marked->len);
  return g_string_free_to_bytes(g_string_append(g_string_append(marked, comment), mark));
}

bool owned_may_replace(const char *path, const char *const *avoid, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (avoid[i] && file_is_same(path, avoid[i]))
      return false;
  if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return true;
  g_autoptr(GBytes) content = file_is_stream(path) ? NULL : file_read(path, MAX_INPUT_BYTES, NULL);
  return content && owned_is_marked(content);
}

// The file itself is replaced again and again, so the lock is on one byte of the folder, chosen by
// the name. A folder takes only shared locks: we take one, and look whether anyone else has too.
Claim *claim_new(const char *stem, unsigned number, const char *suffix) {
  g_autoptr(Claim) claim = g_new(Claim, 1);
  claim->path = number == 1 ? g_strconcat(stem, suffix, NULL)
                            : g_strdup_printf("%s-%u%s", stem, number, suffix);
  claim->lock = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  struct flock lock = {.l_type = F_RDLCK, .l_start = g_str_hash(claim->path) >> 1, .l_len = 1};
  fcntl(claim->lock, F_OFD_SETLK, &lock);
  lock.l_type = F_WRLCK;
  bool is_taken = fcntl(claim->lock, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  return is_taken ? NULL : g_steal_pointer(&claim);
}

Claim *owned_claim(const char *suffix, const char *const *avoid, size_t count) {
  for (unsigned number = 1;; number++) {
    g_autoptr(Claim) claim = claim_new("reduced", number, suffix);
    if (claim && owned_may_replace(claim->path, avoid, count))
      return g_steal_pointer(&claim);
  }
}

void claim_free(Claim *claim) {
  if (!claim)
    return;
  if (claim->lock >= 0)
    close(claim->lock);
  g_free(claim->path);
  g_free(claim);
}
