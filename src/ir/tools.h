// What can be done with an IR text without llc. `name` is the file's name in messages. Input that
// cannot be parsed is an ERROR_INPUT with `name:line:column: error: cause`, the line and a caret.
// Functions go by their plain names: no "@", quotes or escapes. An unnamed one goes by its number.
#pragma once

#include <glib.h>
#include <stdbool.h>

// In the order of the module.
GStrv ir_defined_functions(const char *name, GBytes *text, GError **error);

typedef enum { DROP_CPU_AND_TRIPLE, DROP_CPU } TargetPart; // the CPU's features go with it

// NULL if the text cannot be read, or if it has one of a target's own intrinsics.
GBytes *ir_without_target(GBytes *text, TargetPart part);

typedef enum {
  // `chosen` gets no data. Every local symbol becomes a hidden one, with ".part." and a hash of
  // `text` after its name (one that assembly names keeps its name). So the parts of one text fit
  // together whichever functions are chosen, and a part can be split again.
  SPLIT_CODE,
  // `chosen` also gets the variables that it names, and a symbol that only its own part names stays
  // local. Passes that see a whole module, such as GlobalMerge, then do as they did before.
  SPLIT_WITH_DATA,
} SplitKind;

// Two modules that link into the same program as `text`. `chosen` defines just those functions, and
// has their aliases and the tables of their block addresses. `rest` has everything else.
//
// An ERROR_INPUT if a function is not defined, or if block addresses tie a chosen function to one
// that is not.
bool ir_split(const char *name, GBytes *text, const char *const *functions, SplitKind kind,
              GBytes **chosen, GBytes **rest, GError **error);
