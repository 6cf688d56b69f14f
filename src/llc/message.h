// Takes out of a line of llc's output what a reduction may change: locations, names, numbers, and
// all of an instruction but its opcode.
#pragma once

#include <glib.h>

// `line` is valid UTF-8. The caller frees the result. Adds the pieces that stay as they were to
// `stable_parts`.
char *message_normalise(const char *line, GStrvBuilder *stable_parts);

// The same for a message that ends in a function's type or an instruction of IR, and NULL for any
// other. It stands apart because stored bucket ids are made from what message_normalise() gives.
char *message_without_ir(const char *line, GStrvBuilder *stable_parts);
