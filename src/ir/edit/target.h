// What a module says about the machine that it is for.
#pragma once

#include "ir/model/module.h"

// Whether the entity is `target triple` or `target datalayout`.
bool ir_is_target_setting(const Entity *entity);
// `text` with the triple and the data layout of `sample` in place of its own. NULL, with an
// ERROR_INPUT, if one cannot be parsed.
GBytes *ir_with_target(const char *name, GBytes *text, GBytes *sample, GError **error);

// The function's attributes that choose its processor and its ABI, such as "target-cpu"="znver3",
// written out. Functions that differ in these may pass vectors and floats in different ways.
const Phrase *ir_target_attributes(const IrModule *module, const Entity *function);
