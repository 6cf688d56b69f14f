// Turns SIGINT, SIGTERM, SIGHUP, SIGQUIT and SIGPIPE into an orderly stop.
#pragma once

#include "base/stop.h"

// From now on those signals request `stop`. A signal that is being ignored, as under nohup, stays
// ignored.
void signals_stop(Stop *stop);
// Call before freeing the stop. Later signals are only recorded.
void signals_detach(void);

// The first signal that arrived, or 0.
int signals_caught(void);
