// Names made from content, which are the same on any machine.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { DIGEST_LENGTH = 16 };

// XXH3, 64 bits, in hexadecimal.
typedef struct {
  char text[DIGEST_LENGTH + 1];
} Digest;

Digest digest_of_bytes(GBytes *bytes);
Digest digest_of_text(const char *text);
// Of as much as can be read, which is never all in memory.
Digest digest_of_file(const char *path);
// Of a list that ends in NULL. Where one word ends and the next begins counts.
Digest digest_of_words(const char *const *words);

// False unless `text` has the form of a digest, which makes it safe as a file's name.
bool digest_parse(const char *text, Digest *digest);
bool digest_equal(const Digest *a, const Digest *b);
