#include "triage/digest.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

static Digest digest_of(const void *data, size_t size) {
  Digest digest;
  g_snprintf(digest.text, sizeof digest.text, "%016" PRIx64, XXH3_64bits(data, size));
  return digest;
}

Digest digest_of_bytes(GBytes *bytes) {
  return digest_of(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

Digest digest_of_text(const char *text) {
  return digest_of(text, strlen(text));
}

Digest digest_of_words(const char *const *words) {
  g_autoptr(GString) joined = g_string_new(NULL);
  for (; *words; words++)
    g_string_append_c(g_string_append(joined, *words), '\0');
  return digest_of(joined->str, joined->len);
}

bool digest_parse(const char *text, Digest *digest) {
  if (strspn(text, "0123456789abcdef") != DIGEST_LENGTH || text[DIGEST_LENGTH])
    return false;
  memcpy(digest->text, text, sizeof digest->text);
  return true;
}

bool digest_equal(const Digest *a, const Digest *b) {
  return g_str_equal(a->text, b->text);
}
