// Makes object files, links them and runs the program: on the host, or under qemu-user if they are
// for another processor.
#pragma once

#include "exec/scratch.h"
#include "llc/runner.h"

// Everything is borrowed, and may be NULL.
typedef struct {
  // Gets the object files, and links and runs them in our place. Its output and status are the
  // program's, but STATUS_CANNOT_TELL says that it could not link.
  const char *script;
  const char *const *link_words; // libraries and other objects; a script must know them itself
} Execution;

enum { STATUS_CANNOT_TELL = 125 }; // as in `git bisect run`

// As runner_output(): the object file that the request's llc makes of its text, or the bitcode that
// its opt does.
GBytes *compile_object(Runner *runner, Request request, Response **failure, GError **error);

// Links `objects`, which are GBytes, and runs the program in a scratch folder, with limits on its
// time, its memory and its output. `expected` is the seconds that a like program took, or 0.
//
// Sets `*linked`; if that is false, the response is the linker's. Fails as runner_wait() does, and
// with ERROR_USAGE, naming the package, if a linker, a C library or qemu is missing.
Response *execute(Runner *runner, const Execution *execution, const GPtrArray *objects,
                  double expected, bool *linked, GError **error);

// The paths of `objects`, once they are written into `folder`. The caller frees them.
GStrv write_objects(const Scratch *folder, const GPtrArray *objects, GError **error);
