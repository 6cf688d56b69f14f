#pragma once

#include "mir/module.h"

// Parses the text, and refuses one that holds no MIR at all, although llc would read it.
Module *read_input(const char *name, GBytes *text, GError **error);

// The text, which has been read, without a byte-order mark and with plain line ends, as every
// candidate has them. llc trips over some other forms, such as a last "..." with no newline.
GBytes *plain_text(GBytes *text);
