#pragma once

#include "text/language.h"

// Its models are Calls; see ir/call/call.h. After each edit the interpreter works out afresh what
// main is to expect, and an edit that makes anything undefined is refused. Its files are those of
// IR_LANGUAGE, so it has no suffix or comment of its own.
extern const Language CALL_LANGUAGE;

// The passes that take away the most, and so are best run first by themselves. Ends in NULL.
extern const char *const CALL_FIRST_PASSES[];
