// Finds where, along a row of points, good turns into bad.
#pragma once

#include <stddef.h>

typedef enum {
  ANSWER_GOOD,
  ANSWER_BAD,
  ANSWER_UNKNOWN, // the point is skipped
  ANSWER_STOP,    // ends the search
} Answer;

// `good` is less than `bad`.
typedef struct {
  size_t good;
  size_t bad;
} Bounds;

// Moves the bounds together, asking about points between them, each at most once. Unless it was
// stopped, the answer for every point that is still between them was ANSWER_UNKNOWN.
Bounds bisect(Bounds bounds, Answer (*ask)(size_t point, void *data), void *data);
