// What can be done with a MIR text without llc. `name` is the file's name in messages. Input that
// cannot be parsed is an ERROR_INPUT with `name:line:column: error: cause`, the line and a caret.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Parses, clones, renumbers blocks and prints. This and inspect_check() take LLVM IR too.
GBytes *inspect_clone(const char *name, GBytes *text, GError **error);

// Checks references and properties. The error lists every problem, a line each.
bool inspect_check(const char *name, GBytes *text, GError **error);

typedef enum { REGIONS_AS_TREE, REGIONS_AS_DOT } RegionFormat;

// The loops and exception regions of each function.
GBytes *inspect_regions(const char *name, GBytes *text, RegionFormat format, GError **error);

// Gives each nameless `<mcsymbol >`, which llc prints but cannot assemble, a name of its own.
GBytes *inspect_name_symbols(const char *name, GBytes *text, GError **error);

// A line per reduction pass, in the order of the schedule: its name and what it does. Those of
// MIR come first. The summary of one for IR starts with "IR: ", and of one for wrong code with
// "--run: ".
char *inspect_passes(void);
