// Finds the entities of a module. Only an unclosed string or bracket is an error: judging the rest
// is up to llc.
#pragma once

#include "ir/model/module.h"

// `text` is a part of `source`.
IrModule *ir_parse(Arena *arena, const Source *source, Text text, GError **error);
// A whole .ll file; `name` is for messages. Text that is plainly not IR is an error too.
IrModule *ir_parse_file(const char *name, GBytes *text, GError **error);
// Whether the first thing in the text, after any comments, is IR.
bool ir_starts_file(GBytes *text);
