#include "exec/events.h"

#include "base/error.h"

#include <errno.h>
#include <poll.h>

struct Events {
  GArray *watched; // of struct pollfd; after the wait, only those that are ready
  gint64 deadline;
};

Events *events_new(gint64 deadline) {
  Events *events = g_new(Events, 1);
  *events = (Events){g_array_new(false, false, sizeof(struct pollfd)), deadline};
  return events;
}

void events_free(Events *events) {
  g_array_unref(events->watched);
  g_free(events);
}

void events_add(Events *events, int descriptor) {
  struct pollfd entry = {.fd = descriptor, .events = POLLIN};
  if (descriptor >= 0)
    g_array_append_val(events->watched, entry);
}

void events_wake_by(Events *events, gint64 time) {
  if (events->deadline == 0 || time < events->deadline)
    events->deadline = time;
}

bool events_wait(Events *events, const Stop *stop, GError **error) {
  events_add(events, stop_descriptor(stop));
  GArray *watched = events->watched;
  gint64 left = (events->deadline - g_get_monotonic_time() + 999) / 1000;
  int timeout = events->deadline ? (int)CLAMP(left, 0, G_MAXINT) : -1;
  if (poll((struct pollfd *)(void *)watched->data, watched->len, timeout) < 0 && errno != EINTR)
    return fail(error, ERROR_SYSTEM, "cannot wait for a process: %s", g_strerror(errno));
  for (guint i = watched->len; i-- > 0;)
    if (!g_array_index(watched, struct pollfd, i).revents)
      g_array_remove_index_fast(watched, i);
  return !stop_requested(stop) || fail(error, ERROR_STOPPED, "stopped");
}

bool events_ready(const Events *events, int descriptor) {
  for (guint i = 0; i < events->watched->len; i++)
    if (g_array_index(events->watched, struct pollfd, i).fd == descriptor)
      return true;
  return false;
}
