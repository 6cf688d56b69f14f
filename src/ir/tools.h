// What can be done with an IR text without llc. `name` is the file's name in messages. Input that
// cannot be parsed is an ERROR_INPUT with `name:line:column: error: cause`, the line and a caret.
// Functions go by their plain names: no "@", quotes or escapes. An unnamed one goes by its number.
#pragma once

#include <glib.h>
#include <stdbool.h>

// In the order of the module.
GStrv ir_defined_functions(const char *name, GBytes *text, GError **error);

// Two modules that link into the same program as `text`. `chosen` defines just those functions, and
// has their aliases and the tables of their block addresses. `rest` has everything else.
//
// Local symbols become hidden ones, with ".part." and a hash of `text` after their names (one
// that assembly names keeps its name). So the
// parts of one text fit together whichever functions are chosen, and a part can be split again.
//
// An ERROR_INPUT if a function is not defined, or if block addresses tie a chosen function to one
// that is not.
bool ir_split(const char *name, GBytes *text, const char *const *functions, GBytes **chosen,
              GBytes **rest, GError **error);
