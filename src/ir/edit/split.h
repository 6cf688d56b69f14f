// Cutting a module in two that link into the same program.
#pragma once

#include <glib.h>
#include <stdbool.h>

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
// `functions` are plain names, as in isolate.h, and `name` is the file's name in messages. An
// ERROR_INPUT if the text cannot be parsed, if a function is not defined, or if block addresses tie
// a chosen function to one that is not.
bool ir_split(const char *name, GBytes *text, const char *const *functions, SplitKind kind,
              GBytes **chosen, GBytes **rest, GError **error);
