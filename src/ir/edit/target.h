// What a module says about the machine that it is for.
#pragma once

#include "ir/model/module.h"

// Whether the entity is `target triple` or `target datalayout`.
bool ir_is_target_setting(const Entity *entity);
// Gives `module` the triple and the data layout of `source`, where it has none. Gives whether
// anything was added.
bool ir_adopt_target(IrModule *module, const IrModule *source);
// `text` with the triple and the data layout of `sample` in place of its own. NULL, with an
// ERROR_INPUT, if one cannot be parsed.
GBytes *ir_with_target(const char *name, GBytes *text, GBytes *sample, GError **error);

typedef enum { DROP_CPU_AND_TRIPLE, DROP_CPU } TargetPart; // the CPU's features go with it

// NULL if the text cannot be read, or if it has one of a target's own intrinsics.
GBytes *ir_without_target(GBytes *text, TargetPart part);

// The function's attributes that choose its processor and its ABI, such as "target-cpu"="znver3",
// written out. Functions that differ in these may pass vectors and floats in different ways.
const Phrase *ir_target_attributes(const IrModule *module, const Entity *function);
