#include "llc/cache.h"

enum { CACHE_BYTES = 16 << 20, ENTRY_BYTES = 512 };

typedef struct {
  XXH128_hash_t key;
  Response *response;
} Entry;

struct Cache {
  GQueue entries;     // oldest first
  GHashTable *by_key; // a set of the latest entry of each key
  size_t bytes;
};

static guint entry_hash(const void *entry) {
  return (guint)((const Entry *)entry)->key.low64;
}

static gboolean entry_equal(const void *a, const void *b) {
  return XXH128_isEqual(((const Entry *)a)->key, ((const Entry *)b)->key);
}

static void entry_free(void *entry) {
  response_unref(((Entry *)entry)->response);
  g_free(entry);
}

Cache *cache_new(void) {
  Cache *cache = g_new0(Cache, 1);
  cache->by_key = g_hash_table_new(entry_hash, entry_equal);
  return cache;
}

void cache_free(Cache *cache) {
  g_hash_table_unref(cache->by_key);
  g_queue_clear_full(&cache->entries, entry_free);
  g_free(cache);
}

XXH128_hash_t cache_key(const char *const *words, GBytes *text) {
  XXH64_hash_t seed = 0;
  for (; *words; words++)
    seed = XXH3_64bits_withSeed(*words, strlen(*words) + 1, seed);
  size_t size = 0;
  const void *data = text ? g_bytes_get_data(text, &size) : NULL;
  return XXH3_128bits_withSeed(data, size, seed);
}

const Response *cache_find(const Cache *cache, XXH128_hash_t key) {
  const Entry *entry = g_hash_table_lookup(cache->by_key, &(Entry){key, NULL});
  return entry ? entry->response : NULL;
}

static size_t size_of(const Response *response) {
  const Run *run = response->run;
  return ENTRY_BYTES + run->out->allocated_len + run->err->allocated_len +
         (run->product ? g_bytes_get_size(run->product) : 0);
}

void cache_add(Cache *cache, XXH128_hash_t key, const Response *response) {
  if (size_of(response) > CACHE_BYTES / 2)
    return;
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){key, response_ref(response)};
  g_queue_push_tail(&cache->entries, entry);
  g_hash_table_add(cache->by_key, entry);
  cache->bytes += size_of(response);
  while (cache->bytes > CACHE_BYTES) {
    Entry *oldest = g_queue_pop_head(&cache->entries);
    if (g_hash_table_lookup(cache->by_key, oldest) == oldest)
      g_hash_table_remove(cache->by_key, oldest);
    cache->bytes -= size_of(oldest->response);
    entry_free(oldest);
  }
}
