// Renaming entities. The values and labels of a function are renamed by locals.h.
#pragma once

#include "ir/model/module.h"

// Whether the word at `index`, a "%x", is a value or a label. If not, it is a type, which may well
// have the name of a value. `text` and `line` are as an IrVisitor gets them.
bool ir_word_is_value(const Phrase *text, const IrInstruction *line, size_t index);

// Replaces, all at once and in machine code too, each name that is a key of `renaming`. That table
// may lose entries.
void ir_rename(IrModule *module, GHashTable *renaming);
// Adds a global or a type to such a renaming; `name` has no sigil or quotes. The comdat of a
// global's name follows it.
void ir_plan_rename(Arena *arena, GHashTable *renaming, const Phrase *old, const char *name);

// Numbers the entities of these kinds from 0, in order.
void ir_renumber_metadata_and_groups(IrModule *module);
void ir_renumber_unnamed_globals(IrModule *module);

// The comdat that a global is in, as "$x"; NULL if none.
const Phrase *ir_comdat_of(Arena *arena, const Entity *entity);
