// One round of poll() for any number of processes: each adds what it waits for, and afterwards
// asks what came.
#pragma once

#include "base/stop.h"

typedef GArray Events;

Events *events_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Events, g_array_unref)

// Ignores -1.
void events_add(Events *events, int descriptor);
// Returns soon even if nothing comes, so that meters can take their samples. Fails with
// ERROR_STOPPED or ERROR_SYSTEM.
bool events_wait(Events *events, const Stop *stop, GError **error);
bool events_ready(const Events *events, int descriptor);
