#include "llc/cache.h"

enum { GENERATION_BYTES = 8 << 20, ENTRY_BYTES = 512 };

// When `recent` is full, it takes the place of `older`.
struct Cache {
  GHashTable *recent; // from XXH128_hash_t to Response
  GHashTable *older;
  size_t recent_bytes;
};

static guint key_hash(const void *key) {
  return (guint)((const XXH128_hash_t *)key)->low64;
}

static gboolean key_equal(const void *a, const void *b) {
  return XXH128_cmp(a, b) == 0;
}

static GHashTable *generation_new(void) {
  return g_hash_table_new_full(key_hash, key_equal, g_free, (GDestroyNotify)response_unref);
}

Cache *cache_new(void) {
  return g_memdup2(&(Cache){generation_new(), generation_new(), 0}, sizeof(Cache));
}

void cache_free(Cache *cache) {
  g_hash_table_unref(cache->recent);
  g_hash_table_unref(cache->older);
  g_free(cache);
}

XXH128_hash_t cache_key(const JobSpec *spec) {
  // A cold run, a warm one and a warm one with another heap may each end differently.
  const size_t manner[] = {spec->warmth, spec->warmth != WARM_NEVER && spec->remember_names,
                           spec->memory_limit, spec->debugging, spec->product != NULL};
  XXH64_hash_t seed = XXH3_64bits(manner, sizeof manner);
  for (const char *const *word = spec->argv; *word; word++)
    seed = XXH3_64bits_withSeed(*word, strlen(*word) + 1, seed);
  size_t size = 0;
  const void *data = spec->input ? g_bytes_get_data(spec->input, &size) : NULL;
  return XXH3_128bits_withSeed(data, size, seed);
}

const Response *cache_find(const Cache *cache, XXH128_hash_t key) {
  const Response *response = g_hash_table_lookup(cache->recent, &key);
  return response ? response : g_hash_table_lookup(cache->older, &key);
}

void cache_add(Cache *cache, XXH128_hash_t key, const Response *response) {
  const Run *run = response->run;
  size_t size = ENTRY_BYTES + run->out->allocated_len + run->err->allocated_len +
                (run->product ? g_bytes_get_size(run->product) : 0);
  if (size > GENERATION_BYTES)
    return;
  if (cache->recent_bytes + size > GENERATION_BYTES) {
    g_hash_table_unref(cache->older);
    *cache = (Cache){.recent = generation_new(), .older = cache->recent};
  }
  g_hash_table_insert(cache->recent, g_memdup2(&key, sizeof key), response_ref(response));
  cache->recent_bytes += size;
}
