// The stack trace that llc prints when it crashes, in any of its three forms: glibc's (LLVM 15 and
// older), LLVM's own, and llvm-symbolizer's.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Trace Trace;

Trace *trace_new(void);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

// False if the line is no frame.
bool trace_add_line(Trace *trace, const char *line);

// Whether some function's name holds `part`.
bool trace_mentions(const Trace *trace, const char *part);

// The frames that tell this crash from another, innermost first. The caller frees them.
GStrv trace_top(const Trace *trace);
