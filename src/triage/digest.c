#include "triage/digest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

static Digest digest_of(XXH64_hash_t hash) {
  Digest digest;
  g_snprintf(digest.text, sizeof digest.text, "%016" PRIx64, hash);
  return digest;
}

Digest digest_of_bytes(GBytes *bytes) {
  return digest_of(XXH3_64bits(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
}

Digest digest_of_text(const char *text) {
  return digest_of(XXH3_64bits(text, strlen(text)));
}

Digest digest_of_file(const char *path) {
  XXH3_state_t *state = XXH3_createState();
  XXH3_64bits_reset(state);
  FILE *file = fopen(path, "rbe");
  char chunk[1 << 16];
  for (size_t size; file && (size = fread(chunk, 1, sizeof chunk, file));)
    XXH3_64bits_update(state, chunk, size);
  if (file)
    (void)fclose(file);
  const Digest digest = digest_of(XXH3_64bits_digest(state));
  XXH3_freeState(state);
  return digest;
}

Digest digest_of_words(const char *const *words) {
  g_autoptr(GString) joined = g_string_new(NULL);
  for (; *words; words++)
    g_string_append_c(g_string_append(joined, *words), '\0');
  return digest_of(XXH3_64bits(joined->str, joined->len));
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
