#pragma once

#include "mir/module.h"

// `name` is the file's name in messages. Bad input is an ERROR_INPUT.
Module *module_parse(const char *name, GBytes *text, GError **error);
