// Commands as lists of words. Each result is the caller's to free.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Whether a program's name says that it is an llc: "llc", "/opt/bin/llc-22", "rocm-llc".
bool is_llc_name(const char *program);

// `command` with `input` in place of each "@@", or else at its end.
GStrv command_with_input(const char *const *command, const char *input);

// `command` with the file that -o names, if any, moved into `folder`.
GStrv command_with_output_in(const char *const *command, const char *folder);

// One line that a shell reads back as `argv`.
char *command_to_line(const char *const *argv);
