// The command that a build ran, from its log or its compilation database. No shell ever sees it.
// Both functions fail with ERROR_USAGE or ERROR_INPUT, and the caller frees their words.
#pragma once

#include <glib.h>

// The one command that matters in a line of a log, which is `words` or else their only word. A
// leading `env` does what `cd` and assignments did: `cd b && A=1 cc -c a.c >log && :` becomes
// `env -C b A=1 cc -c a.c`.
GStrv build_log_command(const char *const *words, GError **error);

// The command for `source` in a compile_commands.json. `place` is that file or its folder.
GStrv build_database_command(const char *place, const char *source, GError **error);
