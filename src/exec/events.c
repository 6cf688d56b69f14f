#include "exec/events.h"

#include "base/error.h"

#include <errno.h>

enum { LONGEST_WAIT = 25 }; // milliseconds

Events *events_new(void) {
  return g_array_new(false, false, sizeof(GPollFD));
}

void events_add(Events *events, int descriptor) {
  if (descriptor >= 0)
    g_array_append_val(events, ((GPollFD){.fd = descriptor, .events = G_IO_IN}));
}

// Keeps only those that are ready.
bool events_wait(Events *events, const Stop *stop, GError **error) {
  events_add(events, stop_descriptor(stop));
  if (g_poll((GPollFD *)(void *)events->data, events->len, LONGEST_WAIT) < 0 && errno != EINTR)
    return fail(error, ERROR_SYSTEM, "cannot wait for a process: %s", g_strerror(errno));
  for (guint i = events->len; i-- > 0;)
    if (!g_array_index(events, GPollFD, i).revents)
      g_array_remove_index_fast(events, i);
  return !stop_requested(stop) || fail(error, ERROR_STOPPED, "stopped");
}

bool events_ready(const Events *events, int descriptor) {
  for (guint i = 0; i < events->len; i++)
    if (g_array_index(events, GPollFD, i).fd == descriptor)
      return true;
  return false;
}
