// A request to stop, which a signal handler can make and poll() can wait for.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Stop Stop;

Stop *stop_new(GError **error);
void stop_free(Stop *stop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stop, stop_free)

// Safe in a signal handler and from another thread.
void stop_request(Stop *stop);

// Both take NULL for "cannot be stopped".
bool stop_requested(const Stop *stop);
// Readable from the request on; -1 for NULL, which poll() ignores.
int stop_descriptor(const Stop *stop);
