// Turns SIGINT, SIGTERM, SIGHUP, SIGQUIT and SIGPIPE into an orderly stop.
#pragma once

#include "base/stop.h"

// From now on those signals call `handler`, which must be safe in a signal handler. A signal that
// is being ignored, as under nohup, stays ignored.
void signals_call(void (*handler)(void *data), void *data);
// The same, with stop_request() as the handler.
void signals_stop(Stop *stop);
// Call before freeing the handler's data. Later signals are only recorded.
void signals_detach(void);

// The first signal that arrived, or 0.
int signals_caught(void);
