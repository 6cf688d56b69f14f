#include "exec/shim/symbols.h"

#include "exec/shim/snapshot.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum { ANSWERS = 4093, PROBES = 8 };

// Shared by all workers, and never changed once filled. A run can be killed at any moment, so
// `address` is set last.
typedef struct {
  atomic_bool claimed;
  _Atomic(const void *) address;
  Dl_info info;
  struct link_map *library;
} Answer;

static Answer *answers;
static const struct link_map *last_library;

void symbols_remember(void) {
  // The first trace loads the unwinder, which is better done once than in each run.
  void *frame = NULL;
  backtrace(&frame, 1);
  answers = lasting_memory(ANSWERS * sizeof *answers);
  for (last_library = _r_debug.r_map; last_library->l_next;)
    last_library = last_library->l_next;
}

// The address's answer, or else a vacant one, or else NULL.
static Answer *find_answer(const void *address) {
  // A library that a run has loaded is gone by the next.
  if (!answers || !address || last_library->l_next)
    return NULL;
  for (size_t i = 0; i < PROBES; i++) {
    Answer *answer = &answers[((uintptr_t)address + i) % ANSWERS];
    if (!answer->claimed || answer->address == address)
      return answer;
  }
  return NULL;
}

static bool look_up(const void *address, Dl_info *info, struct link_map **library) {
  Answer *answer = find_answer(address);
  if (answer && answer->address == address) {
    *info = answer->info;
    *library = answer->library;
    return true;
  }
  if (!dladdr1(address, info, (void **)library, RTLD_DL_LINKMAP))
    return false;
  if (answer && !atomic_exchange(&answer->claimed, true)) {
    answer->info = *info;
    answer->library = *library;
    answer->address = address;
  }
  return true;
}

EXPORT int dladdr(const void *address, Dl_info *info) {
  struct link_map *library = NULL;
  return look_up(address, info, &library);
}

// LLVM 15 and older print their traces through this, which does not call dladdr() by name.
EXPORT void backtrace_symbols_fd(void *const *array, int size, int fd) {
  for (int i = 0; i < size; i++) {
    char line[4096];
    Dl_info info;
    struct link_map *library = NULL;
    uintptr_t address = (uintptr_t)array[i];
    int length = 0;
    if (look_up(array[i], &info, &library) && *info.dli_fname) {
      length = snprintf(line, sizeof line, "%.1000s", info.dli_fname);
      uintptr_t base = info.dli_sname ? (uintptr_t)info.dli_saddr : library->l_addr;
      if (base)
        length += snprintf(line + length, sizeof line - (size_t)length, "(%.3000s+0x%jx)",
                           info.dli_sname ? info.dli_sname : "", (uintmax_t)(address - base));
    }
    length +=
        snprintf(line + length, sizeof line - (size_t)length, "[0x%jx]\n", (uintmax_t)address);
    if (write(fd, line, (size_t)length) < 0)
      return;
  }
}
