// Memory that is handed out in order and freed all at once.
#pragma once

#include <glib.h>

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
