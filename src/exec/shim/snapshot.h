// A copy of this process's private memory, to go back to after each run.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Snapshot Snapshot;

// Zeroed memory that no snapshot covers; NULL on failure.
void *lasting_memory(size_t size);

// Call from a stack in lasting memory. NULL if the process is too large or too scattered.
Snapshot *snapshot_take(void);

// False if the run changed the address space in a way that cannot be undone.
bool snapshot_restore(Snapshot *snapshot);
