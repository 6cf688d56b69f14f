#include "base/stop.h"

#include "base/error.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Stop {
  atomic_bool requested;
  int descriptor;
};

Stop *stop_new(GError **error) {
  int descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (descriptor < 0) {
    fail(error, ERROR_SYSTEM, "cannot make an event descriptor: %s", g_strerror(errno));
    return NULL;
  }
  Stop *stop = g_new0(Stop, 1);
  stop->descriptor = descriptor;
  return stop;
}

void stop_free(Stop *stop) {
  if (stop)
    close(stop->descriptor);
  g_free(stop);
}

void stop_request(Stop *stop) {
  int saved = errno;
  atomic_store(&stop->requested, true);
  eventfd_write(stop->descriptor, 1);
  errno = saved;
}

bool stop_requested(const Stop *stop) {
  return stop && atomic_load(&stop->requested);
}

int stop_descriptor(const Stop *stop) {
  return stop ? stop->descriptor : -1;
}
