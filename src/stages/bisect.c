#include "stages/bisect.h"

#include <glib.h>
#include <stdbool.h>

Bounds bisect(Bounds bounds, Answer (*ask)(size_t point, void *data), void *data) {
  g_autoptr(GArray) open = g_array_new(false, false, sizeof(size_t));
  for (size_t point = bounds.good + 1; point < bounds.bad; point++)
    g_array_append_val(open, point);
  while (open->len > 0) {
    guint middle = (open->len - 1) / 2;
    size_t point = g_array_index(open, size_t, middle);
    switch (ask(point, data)) {
    case ANSWER_GOOD:
      bounds.good = point;
      g_array_remove_range(open, 0, middle + 1);
      break;
    case ANSWER_BAD:
      bounds.bad = point;
      g_array_set_size(open, middle);
      break;
    case ANSWER_UNKNOWN:
      g_array_remove_index(open, middle);
      break;
    case ANSWER_STOP:
      return bounds;
    }
  }
  return bounds;
}
