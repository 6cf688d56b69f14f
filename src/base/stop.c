#include "base/stop.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdatomic.h>
#include <unistd.h>

struct Stop {
  atomic_bool requested;
  int ends[2]; // of a pipe
};

Stop *stop_new(GError **error) {
  Stop *stop = g_new0(Stop, 1);
  if (g_unix_open_pipe(stop->ends, FD_CLOEXEC, NULL))
    return stop;
  fail(error, ERROR_SYSTEM, "cannot make a pipe: %s", g_strerror(errno));
  g_free(stop);
  return NULL;
}

void stop_free(Stop *stop) {
  for (size_t i = 0; stop && i < G_N_ELEMENTS(stop->ends); i++)
    close(stop->ends[i]);
  g_free(stop);
}

void stop_request(Stop *stop) {
  int saved = errno;
  if (!atomic_exchange(&stop->requested, true))
    TEMP_FAILURE_RETRY(write(stop->ends[1], "", 1));
  errno = saved;
}

bool stop_requested(const Stop *stop) {
  return stop && atomic_load(&stop->requested);
}

int stop_descriptor(const Stop *stop) {
  return stop ? stop->ends[0] : -1;
}
