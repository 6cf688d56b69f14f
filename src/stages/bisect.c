#include "stages/bisect.h"

#include <glib.h>

// The point nearest to the middle that has not been skipped; `bounds.bad` if there is none.
static size_t next_point(Bounds bounds, GHashTable *skipped) {
  size_t middle = bounds.good + (bounds.bad - bounds.good) / 2;
  for (size_t step = 1; step < bounds.bad - bounds.good; step++) {
    size_t point = step % 2 ? middle - step / 2 : middle + step / 2;
    if (!g_hash_table_contains(skipped, GSIZE_TO_POINTER(point)))
      return point;
  }
  return bounds.bad;
}

Bounds bisect(Bounds bounds, Answer (*ask)(size_t point, void *data), void *data) {
  g_autoptr(GHashTable) skipped = g_hash_table_new(NULL, NULL);
  for (size_t point; (point = next_point(bounds, skipped)) < bounds.bad;) {
    Answer answer = ask(point, data);
    if (answer == ANSWER_STOP)
      break;
    if (answer == ANSWER_UNKNOWN)
      g_hash_table_add(skipped, GSIZE_TO_POINTER(point));
    else
      *(answer == ANSWER_GOOD ? &bounds.good : &bounds.bad) = point;
  }
  return bounds;
}
