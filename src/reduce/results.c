#include "reduce/results.h"

#include <stdbool.h>

enum { KEPT_BYTES = 4 << 20, ALWAYS_KEPT = 3 };

static void clear(void *accepted) {
  g_bytes_unref(((Accepted *)accepted)->text);
}

GArray *results_new(void) {
  GArray *results = g_array_new(false, false, sizeof(Accepted));
  g_array_set_clear_func(results, clear);
  return results;
}

void results_add(GArray *results, GBytes *text, Size size) {
  g_array_append_vals(results, &(Accepted){g_bytes_ref(text), size}, 1);
  size_t bytes = 0;
  for (size_t i = 1; i < results->len; i++)
    bytes += g_array_index(results, Accepted, i).size.bytes;
  // Every other one goes, so those that stay are spread over the whole search.
  for (guint i = 1; bytes > KEPT_BYTES && i + ALWAYS_KEPT <= results->len; i++)
    g_array_remove_index(results, i);
}
