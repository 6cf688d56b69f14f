// Commands as lists of words. Each result is the caller's to free.
#pragma once

#include <glib.h>

// `command` with `input` in place of each "@@", or else at its end.
GStrv command_with_input(const char *const *command, const char *input);

// One line that a shell reads back as `argv`.
char *command_to_line(const char *const *argv);
