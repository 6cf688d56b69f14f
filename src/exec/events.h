// One round of poll() for any number of processes: each adds what it waits for, and afterwards
// asks what came.
#pragma once

#include "base/stop.h"

typedef struct Events Events;

// `deadline` is a g_get_monotonic_time(), or 0 for none.
Events *events_new(gint64 deadline);
void events_free(Events *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Events, events_free)

// Ignores -1.
void events_add(Events *events, int descriptor);
void events_wake_by(Events *events, gint64 time);

// Fails with ERROR_STOPPED or ERROR_SYSTEM.
bool events_wait(Events *events, const Stop *stop, GError **error);
bool events_ready(const Events *events, int descriptor);
