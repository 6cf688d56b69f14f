#include "base/slab.h"

// The sanitizer sees an overrun only at the end of a chunk, so there each thing is one.
#ifdef SANITIZED
enum { FIRST_CHUNK = 0, LARGEST_CHUNK = 0 };
#else
enum { FIRST_CHUNK = 1024, LARGEST_CHUNK = 256 * 1024 };
#endif

void *slab_allocate(Slab *slab, size_t size) {
  size = (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
  if (size > slab->left || !slab->next) {
    slab->chunk_size = MIN(2 * slab->chunk_size + FIRST_CHUNK, LARGEST_CHUNK);
    slab->left = MAX(size, slab->chunk_size);
    slab->next = g_malloc(slab->left);
    slab->chunks = g_slist_prepend(slab->chunks, slab->next);
  }
  slab->left -= size;
  slab->next += size;
  return slab->next - size;
}

void slab_clear(Slab *slab) {
  g_slist_free_full(slab->chunks, g_free);
  *slab = (Slab){0};
}
