// The control of a reduced module; see text/language.h.
#pragma once

#include "mir/model/module.h"

// `function` is the name of the one in `input` that fails, or NULL. NULL if there is nothing to put
// back.
Module *control_new(const Module *reduced, const Module *input, const char *function);
