#include "stages/blame/bisect.h"

#include "base/error.h"

// How many neighbours of a point are tried when the script cannot tell.
enum { DETOURS = 4 };

typedef struct {
  size_t count;
  TrySuspects try_suspects;
  void *data;
  bool *guilty;
} Bisection;

// With the guilty, and the first `length` of all.
static Behaviour try_prefix(const Bisection *bisection, size_t length) {
  g_autofree bool *bad = g_memdup2(bisection->guilty, bisection->count * sizeof(bool));
  memset(bad, true, length);
  return bisection->try_suspects(bad, bisection->data);
}

// The length of the shortest prefix that misbehaves, given that `misbehaving` does and 0 does not.
// 0 if that cannot be told.
static size_t shortest_prefix(const Bisection *bisection, size_t misbehaving) {
  size_t behaving = 0;
  for (size_t detour = 0; misbehaving - behaving > 1;) {
    size_t between = misbehaving - behaving - 1;
    if (detour > DETOURS || detour == between)
      return 0;
    size_t middle =
        behaving + 1 + (between / 2 + detour * MAX(between / (DETOURS + 1), 1)) % between;
    Behaviour answer = try_prefix(bisection, middle);
    detour = answer == CANNOT_TELL ? detour + 1 : 0;
    if (answer != CANNOT_TELL)
      *(answer == BEHAVES ? &behaving : &misbehaving) = middle;
  }
  return misbehaving;
}

// The last suspect of the shortest prefix is guilty, and any others lie before it.
bool *bisect(Checker *checker, size_t count, TrySuspects try_suspects, void *data) {
  g_autofree bool *guilty = g_new0(bool, count + 1);
  Bisection bisection = {count, try_suspects, data, guilty};
  Behaviour alone = BEHAVES;
  size_t length = count;
  for (; alone == BEHAVES && length > 0; length--) {
    if ((length = shortest_prefix(&bisection, length)) == 0) {
      alone = CANNOT_TELL;
      break;
    }
    guilty[length - 1] = true;
    alone = try_prefix(&bisection, 0);
  }
  if (alone == MISBEHAVES)
    return g_steal_pointer(&guilty);
  if (!checker->error)
    fail(&checker->error, ERROR_NOT_INTERESTING,
         alone == CANNOT_TELL
             ? "%s cannot tell for builds of two object files; it must link all that it is given"
             : "%s accepts the bad code once the module is split. Either it is flaky, or the fault "
               "is in the data or the layout and in no function",
         checker->script);
  return NULL;
}
