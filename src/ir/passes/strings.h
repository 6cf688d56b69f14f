// The names that stand inside strings, of IR or of machine code: a section, a file in debug info, a
// symbol in inline assembly. Each is treated like the name of a comdat: "call acme" follows when
// @acme is renamed, and without such a global "acme" gets a name of its own. So strings that were
// equal stay equal, and those that differed still differ.
//
// Every string counts as the user's unless it is known to be LLVM's. If LLVM does need one, the
// test rejects its renaming.
#pragma once

#include "text/phrase.h"

// Whether it has the form of the names that we give: "f", "g2", "x1".
bool is_neutral_name(const char *name);

// A walk does one of two things, and the other field is NULL.
typedef struct {
  Arena *arena;
  GPtrArray *names;     // it adds each name that it meets, as "$name"
  GHashTable *renaming; // it replaces the names that are keys
} StringWalk;

// Both give the phrase with its new names. The second takes one atom of assembly.
const Phrase *walk_strings(const StringWalk *walk, const Phrase *text);
const Phrase *walk_assembly(const StringWalk *walk, const Phrase *assembly);
