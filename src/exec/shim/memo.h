// Answers that all the workers of a server share from run to run. An answer never changes.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LARGEST_ANSWER = 40 };

typedef struct {
  const void *subject; // the address that it is about
  const char *text;    // what is asked about that; may be empty
  size_t size;
} Question;

// Call in the server. Until then, nothing is remembered.
void memo_prepare(void);
// False if the answer is not known.
bool memo_recall(Question question, void *answer, size_t size);
// Does nothing if there is no room.
void memo_store(Question question, const void *answer, size_t size);
