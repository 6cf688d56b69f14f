#pragma once

#include "mir/model/module.h"

// Lays the module out as llc does, but for the padding that llc puts after keys.
GBytes *module_print(const Module *module);
