#pragma once

#include "mir/module.h"

// Parses the text, and refuses one that holds no MIR at all, although llc would read it.
Module *read_input(const char *name, GBytes *text, GError **error);
