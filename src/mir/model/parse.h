#pragma once

#include "mir/model/module.h"

// `name` is the file's name in messages. Bad input is an ERROR_INPUT.
Module *module_parse(const char *name, GBytes *text, GError **error);
// The same, for a text that was reduced from an input which showed more of the target. With a NULL
// `target`, it is learnt from the text.
Module *module_parse_for(const Target *target, const char *name, GBytes *text, GError **error);
