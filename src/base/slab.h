// Memory that is handed out in order and freed all at once. What is allocated in a row lies in a
// row, however scattered the heap is, and so can be fetched ahead of a walk.
#pragma once

#include <glib.h>
#include <stdint.h>

// Starts as {0}.
typedef struct {
  GSList *chunks;
  char *next;
  size_t left;
  size_t chunk_size;
} Slab;

// Aligned for pointers, and not cleared.
void *slab_allocate(Slab *slab, size_t size);
void slab_clear(Slab *slab);

// Starts loading what a walk that is at `here` comes to soon. The processor does so by itself, but
// stops at the end of each page. Harmless if there is nothing there.
static inline void slab_fetch_ahead(const void *here) {
  enum { DISTANCE = 3072, CACHE_LINE = 64, LINES = 3 };
  for (uintptr_t i = 0; i < LINES; i++)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie in no object
    __builtin_prefetch((const void *)((uintptr_t)here + DISTANCE + i * CACHE_LINE));
}
