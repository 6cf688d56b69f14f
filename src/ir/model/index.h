// Who refers to what in a module. It stays true while no entity is added, renamed or moved; if
// references are deleted it errs on the safe side.
#pragma once

#include "ir/model/module.h"

typedef struct {
  IrModule *module;
  GHashTable *positions;    // from ir_positions()
  GHashTable *called;       // the set of globals that are called directly
  GHashTable *mentioned;    // the set of globals that are named in any other way
  GHashTable *must_tail;    // the set of the functions that make or take a musttail call
  GHashTable *addressed_by; // function -> array of size_t: who holds addresses of its blocks
} IrIndex;

IrIndex *ir_index_new(IrModule *module);
void ir_index_free(IrIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrIndex, ir_index_free)

// NULL if there is no such entity.
const Entity *ir_find(const IrIndex *index, const Phrase *name);
// Whether the type of the global can change with no change to anything but its direct calls.
bool ir_type_is_free(const IrIndex *index, const Phrase *global);

// Whether any block address in the module leads into the function.
bool ir_blocks_are_addressed(const IrIndex *index, const Phrase *function);
// Adds to `names` the values and labels of `function` that a block address or machine code names.
void ir_collect_pinned(const IrIndex *index, const Phrase *function, GHashTable *names);
// Makes those references follow a renaming of the function's values and labels.
void ir_rename_pinned(const IrIndex *index, const Phrase *function, GHashTable *renaming);
