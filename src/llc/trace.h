// The stack trace that llc prints when it crashes, in any of its three forms: glibc's (LLVM 15 and
// older), LLVM's own, and llvm-symbolizer's.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Its frames, innermost first.
typedef GArray Trace;

Trace *trace_new(void);

// False if the line is no frame.
bool trace_add_line(Trace *trace, const char *line);

// Whether some function's name holds `part`.
bool trace_mentions(const Trace *trace, const char *part);
// The class of the new pass manager's pass that was running, such as "LICMPass"; NULL if no frame
// shows it. The caller frees it.
char *trace_pass(const Trace *trace);

// The frames that tell this crash from another, innermost first. The caller frees them.
GStrv trace_top(const Trace *trace);
// The same for a failure in a function that many call. `accessor` is its bare name, or NULL.
GStrv trace_callers(const Trace *trace, const char *accessor);
GStrv trace_of_sanitizer(const Trace *trace);

// `output` without the frames that every crash has: the signal handler's, the C library's, and
// those from the pass manager on. The caller frees it.
char *trace_trim(const char *output);
