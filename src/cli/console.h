// Messages, the progress line and exit statuses. Everything goes to standard error.
#pragma once

#include "llc/context.h"

#include <stdbool.h>

// After signal N the status is STATUS_SIGNALLED + N.
enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_NOT_INTERESTING = 2, STATUS_SIGNALLED = 128 };

// Sets the lowest level that is shown from --quiet and --verbose, and returns Notes that print.
Notes console_open(bool quiet, bool verbose);

// A line that starts with the program's name.
void console_note(NoteLevel level, const char *format, ...) G_GNUC_PRINTF(2, 3);
// A line as it is, unless --quiet.
void console_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
// On a terminal, replaces the live line, which any other message clears. Elsewhere prints a plain
// line, at most one a second. Cheap enough to call after every test.
void console_progress(const char *format, ...) G_GNUC_PRINTF(1, 2);

// For Context.progress.
void console_show(const Progress *progress, void *unused);

// These print an error and return the exit status that goes with it.
int console_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);
int console_fail(const GError *error);
