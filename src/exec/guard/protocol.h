// What the reducer and the guard inside a compiler agree on.
#pragma once

#include <stdbool.h>
#include <string.h>

// Names the run's scratch folder, which receives the files that the guard diverts.
#define GUARD_VARIABLE "MIR_REDUCE_GUARD"
// If set, every program is guarded, and not only those that look like a compiler or a linker.
#define GUARD_ALL_VARIABLE "MIR_REDUCE_GUARD_ALL"
// How the name of every scratch folder starts.
#define SCRATCH_PREFIX "mir-reduce-scratch-"

// Whether a file name, such as "llc-22" or "ld.lld", is that of a compiler, a linker or the like.
static inline bool is_tool_name(const char *name) {
  static const char *const parts[] = {"llc", "opt", "llvm", "clang", "rustc", "ld"};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    if (strstr(name, parts[i]))
      return true;
  return false;
}
