#include "exec/shim/symbols.h"

#include "exec/shim/memo.h"

#include <assert.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
  Dl_info info;
  struct link_map *library;
} Symbol;

static_assert(sizeof(Symbol) <= LARGEST_ANSWER, "a symbol must fit the memo");

static const struct link_map *last_library;

void symbols_remember(void) {
  // The first trace loads the unwinder, which is better done once than in each run.
  void *frame = NULL;
  backtrace(&frame, 1);
  for (last_library = _r_debug.r_map; last_library->l_next;)
    last_library = last_library->l_next;
}

// A library that a run has loaded, such as a plugin, is gone by the next.
static bool outlasts_run(const struct link_map *library) {
  while (library && library != last_library)
    library = library->l_next;
  return library != NULL;
}

static bool look_up(const void *address, Symbol *symbol) {
  Question question = {address, "", 0};
  if (memo_recall(question, symbol, sizeof *symbol))
    return true;
  if (!dladdr1(address, &symbol->info, (void **)&symbol->library, RTLD_DL_LINKMAP))
    return false;
  if (outlasts_run(symbol->library))
    memo_store(question, symbol, sizeof *symbol);
  return true;
}

EXPORT int dladdr(const void *address, Dl_info *info) {
  Symbol symbol = {0};
  bool found = look_up(address, &symbol);
  *info = symbol.info;
  return found;
}

// LLVM 15 and older print their traces through this, which does not call dladdr() by name.
EXPORT void backtrace_symbols_fd(void *const *array, int size, int fd) {
  for (int i = 0; i < size; i++) {
    char line[4096];
    Symbol symbol;
    const Dl_info *info = &symbol.info;
    uintptr_t address = (uintptr_t)array[i];
    int length = 0;
    if (look_up(array[i], &symbol) && *info->dli_fname) {
      length = snprintf(line, sizeof line, "%.1000s", info->dli_fname);
      uintptr_t base = info->dli_sname ? (uintptr_t)info->dli_saddr : symbol.library->l_addr;
      if (base)
        length += snprintf(line + length, sizeof line - (size_t)length, "(%.3000s+0x%jx)",
                           info->dli_sname ? info->dli_sname : "", (uintmax_t)(address - base));
    }
    length +=
        snprintf(line + length, sizeof line - (size_t)length, "[0x%jx]\n", (uintmax_t)address);
    if (write(fd, line, (size_t)length) < 0)
      return;
  }
}
