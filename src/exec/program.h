// Finding a program, and saying why it cannot be run.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The path that a shell would run for `name`, which the caller frees. Fails with ERROR_USAGE.
char *program_find(const char *name, GError **error);

bool program_is_script(const char *path);
// Whether it is a compiler, a linker or the like, such as a copy of llc under any name.
bool program_is_tool(const char *path);
// Whether it runs without the dynamic loader, so that nothing can be preloaded into it.
bool program_is_static(const char *path);

// Sets `error` for an execve() of `path` that failed with `number`, and returns false.
bool program_fail(const char *path, int number, GError **error);
