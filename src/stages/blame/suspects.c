#include "stages/blame/suspects.h"

#include "stages/bisect.h"

// The search gives up once so many answers in a row are unknown, or so many suspects are guilty.
enum { PATIENCE = 4, MOST_GUILTY = 16 };

typedef struct {
  size_t count;
  TrySuspects try_suspects;
  void *data;
  bool *guilty;
  size_t unknown; // answers since the last that was known
} Search;

// With the guilty, and the first `length` of all.
static Answer try_prefix(size_t length, void *data) {
  Search *search = data;
  g_autofree bool *bad = g_memdup2(search->guilty, (search->count + 1) * sizeof(bool));
  memset(bad, true, length);
  Behaviour behaviour = search->try_suspects(bad, search->data);
  if (behaviour == CANNOT_TELL)
    return ++search->unknown > PATIENCE ? ANSWER_STOP : ANSWER_UNKNOWN;
  search->unknown = 0;
  return behaviour == BEHAVES ? ANSWER_GOOD : ANSWER_BAD;
}

// The last suspect of the shortest prefix that misbehaves is guilty, and any others lie before it.
bool *find_guilty(size_t count, TrySuspects try_suspects, void *data) {
  g_autofree bool *guilty = g_new0(bool, count + 1);
  Search search = {count, try_suspects, data, guilty, 0};
  Answer alone = ANSWER_GOOD;
  Bounds found = {count, 0};
  for (size_t size = 0; alone == ANSWER_GOOD && found.good > 0 && size < MOST_GUILTY; size++) {
    found = bisect((Bounds){0, found.good}, try_prefix, &search);
    guilty[found.good] = true;
    alone = found.bad == found.good + 1 ? try_prefix(0, &search) : ANSWER_UNKNOWN;
  }
  return alone == ANSWER_BAD ? g_steal_pointer(&guilty) : NULL;
}
