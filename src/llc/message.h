// Takes out of a line of llc's output what a reduction may change: locations, names, numbers, and
// all of an instruction but its opcode.
#pragma once

#include <glib.h>

// `line` is valid UTF-8. The caller frees the result. Adds the pieces that stay as they were to
// `stable_parts`, which may be NULL.
char *message_normalise(const char *line, GStrvBuilder *stable_parts);
