// The attributes of functions as a whole, such as "nounwind" or "target-cpu"="znver3".
#pragma once

#include "ir/model/module.h"

// What is between the braces of an attribute group, spelled as it must be outside of one.
const Phrase *ir_group_contents(Arena *arena, const Entity *group);

// Those of the function's attributes, in its group or not, that start with a word of `list`.
const Phrase *ir_select_attributes(const IrModule *module, const Entity *function,
                                   const char *list);

// Gives the definitions of `module` the function attributes that `function` has in `input`, and
// gives the module the triple and the data layout of `input` where it has none. `function` is a
// plain name. If it is NULL, a definition takes after its namesake in `input`, or else after all
// definitions there if they agree. The modules need not share an arena. Gives whether anything
// changed.
bool ir_restore_attributes(IrModule *module, const IrModule *input, const char *function);

// A group cannot be empty, so it goes with its last attribute.
void ir_remove_empty_groups(IrModule *module);
