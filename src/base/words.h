// Commands as lists of words, which end in NULL. Each result is the caller's to free.
#pragma once

#include <glib.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// A GStrv as the list that functions take; C does not convert the one to the other.
static inline const char *const *as_words(GStrv words) {
  return (const char *const *)words;
}

// Either may be NULL.
GStrv words_join(const char *const *first, const char *const *second);

// `words` with `input` in place of each "@@", or else at their end.
GStrv words_with_input(const char *const *words, const char *input);

// One line that a shell reads back as `words`.
char *words_to_line(const char *const *words);

// `words` with the content of each response file ("@FILE") that can be read in place of its name.
GStrv words_expand(const char *const *words);

// `path`, spelled so that no program takes it for a flag.
char *path_as_operand(const char *path);
