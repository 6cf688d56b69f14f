// The flags that a lit test gives llc. The line is read as words; nothing in it is run.
#pragma once

#include <glib.h>

// `llc`, then the flags of the first RUN line that runs an llc on the file itself, less the input
// and the flags that write files. If there is no such line, the same for the opt beside `llc`.
// `folder` stands for %S and %p. Fails with ERROR_INPUT if there is neither, or if the line would
// load or run other code.
GStrv run_line_command(GBytes *text, const char *llc, const char *folder, GError **error);
