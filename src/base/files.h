// Reading and writing whole files. The path "-" is standard input or output.
#pragma once

#include "base/limits.h"

#include <glib.h>
#include <stdbool.h>

// Fails with ERROR_INPUT, also past `limit` bytes. A NUL that is not counted follows the data.
GBytes *file_read(const char *path, size_t limit, GError **error);

// What to call an input in messages.
const char *file_label(const char *path);

// A reader sees the old content or the new, never a part, and a failure (ERROR_SYSTEM) leaves the
// old. Follows symbolic links and keeps the file's mode. Does not wait for the disk. A stream
// cannot be replaced, so it is appended to.
bool file_replace(const char *path, GBytes *content, GError **error);
bool file_replace_text(const char *path, const char *text, GError **error);

// A pipe, a device, or our own standard output or error: to be written once, at the end.
bool file_is_stream(const char *path);

// Whether file_replace() can be expected to work. Changes nothing. Fails with ERROR_USAGE.
bool file_check_writable(const char *path, GError **error);

// Whether both paths lead to one file, which need not exist yet. Streams are never the same.
bool file_is_same(const char *first, const char *second);
