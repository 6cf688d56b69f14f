// The latest responses, by a hash of what was run. The oldest go when they take too much memory.
#pragma once

#include "exec/job_spec.h"
#include "llc/response.h"

#include <xxhash.h>

typedef struct Cache Cache;

Cache *cache_new(void);
void cache_free(Cache *cache);

// Of all that can change how the job ends, but for its timeout.
XXH128_hash_t cache_key(const JobSpec *spec);
// Borrowed; NULL if there is none.
const Response *cache_find(const Cache *cache, XXH128_hash_t key);
void cache_add(Cache *cache, XXH128_hash_t key, const Response *response);
